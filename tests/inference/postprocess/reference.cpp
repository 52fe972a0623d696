// SPDX-License-Identifier: Apache-2.0
#include "inference/postprocess/reference.hpp"

#include <opencv2/dnn.hpp>

namespace support {

using cv::Mat;
using namespace cv::warpcv;

Tensor::Tensor(const Mat& values)
    : memory_(values.reshape(1, std::vector{1, static_cast<int>(values.total())}), {1, 0, 0}),
      view_(memory_.view().data, {}, values.depth() == CV_16U ? DEPTH_16BF : values.depth())
{
    view_.dims = values.dims;
    std::copy_n(values.size.p, values.dims, view_.shape);
}

std::vector<Detection> referenceDetections(const cv::Mat1f& head, const DetectionParams& params)
{
    const int first = params.objectness ? 5 : 4;
    const int end = params.classes != 0 ? first + params.classes : head.cols;
    std::vector<cv::Rect2d> boxes;
    std::vector<float> scores;
    std::vector<int> classes;
    for (int anchor = 0; anchor < head.rows; ++anchor) {
        const float* values = head[anchor];
        std::vector<float> products(values + first, values + end);
        for (float& product : products)
            product *= params.objectness ? values[4] : 1;
        const auto best = std::max_element(products.begin(), products.end());
        const cv::Size2d size(values[2], values[3]);
        boxes.emplace_back(values[0] - size.width / 2, values[1] - size.height / 2, size.width,
                           size.height);
        scores.push_back(*best);
        classes.push_back(static_cast<int>(best - products.begin()));
    }
    std::vector<int> kept;
    if (params.acrossClasses)
        cv::dnn::NMSBoxes(boxes, scores, params.scoreThreshold, params.nmsThreshold, kept, 1,
                          params.maxCandidates);
    else
        cv::dnn::NMSBoxesBatched(boxes, scores, classes, params.scoreThreshold, params.nmsThreshold,
                                 kept, 1, params.maxCandidates);
    kept.resize(std::min<size_t>(kept.size(), params.maxDetections));
    std::vector<Detection> detections;
    for (const int anchor : kept) {
        const cv::Rect2f box = boxes[anchor];
        detections.push_back(
            {box.x, box.y, box.width, box.height, scores[anchor], classes[anchor], anchor});
    }
    return detections;
}

Mat referenceMap(const Mat& plane, const BlobTransform& transform, bool alignCorners)
{
    const int stride = transform.blobWidth / plane.cols;
    const cv::Mat1d cells =
        plane(cv::Rect(transform.contentX / stride, transform.contentY / stride,
                       transform.contentWidth / stride, transform.contentHeight / stride));
    const auto position = [=](int i, int outputs, int length) {
        const double at = alignCorners ? i * (length - 1.0) / std::max(outputs - 1, 1)
                                       : (i + 0.5) * length / outputs - 0.5;
        return std::clamp(at, 0.0, length - 1.0);
    };
    cv::Mat1f map(transform.imageHeight, transform.imageWidth);
    for (int row = 0; row < map.rows; ++row) {
        const double y = position(row, map.rows, cells.rows);
        for (int column = 0; column < map.cols; ++column) {
            const double x = position(column, map.cols, cells.cols);
            const auto across = [&](int at) {
                return cells(at, cvFloor(x)) +
                       (cells(at, cvCeil(x)) - cells(at, cvFloor(x))) * (x - cvFloor(x));
            };
            const double upper = across(cvFloor(y));
            map(row, column) =
                static_cast<float>(upper + (across(cvCeil(y)) - upper) * (y - cvFloor(y)));
        }
    }
    return std::move(map);
}

} // namespace support

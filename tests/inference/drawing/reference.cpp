// SPDX-License-Identifier: Apache-2.0
#include "inference/drawing/reference.hpp"

namespace support {

using cv::Mat;
using namespace cv::warpcv;

ListOnDevice::ListOnDevice(const std::vector<Detection>& boxes,
                           const std::vector<Keypoint>& keypoints,
                           const std::vector<OrientedBox>& oriented)
{
    const auto uploaded = [this](const auto& items) -> decltype(items.data()) {
        if (items.empty())
            return nullptr;
        Mat words(1, static_cast<int>(items.size() * sizeof items[0] / sizeof(int)), CV_32S);
        std::memcpy(words.data, items.data(), words.total() * sizeof(int));
        return reinterpret_cast<decltype(items.data())>(memory_.emplace_back(words).view().data);
    };
    lists_.images = 1;
    lists_.capacity = static_cast<int>(boxes.size());
    lists_.detections = uploaded(boxes);
    lists_.keypoints = uploaded(keypoints);
    lists_.keypointsEach = static_cast<int>(keypoints.size()) / std::max(lists_.capacity, 1);
    lists_.orientedBoxes = uploaded(oriented);
}

StripedMasks::StripedMasks(cv::Size size)
    : transform(getBlobTransform(size, presets::ultralyticsYolo({64, 64})))
{
    constexpr int kCells = 16;
    cv::Mat1f planes(2 * kCells, kCells);
    planes.forEach([](float& value, const int* at) {
        value = std::sin(0.9F * static_cast<float>(at[0] < kCells ? at[1] : at[0]));
    });
    prototypes = uploadBlob(planes.reshape(1, {1, 2, kCells, kCells}));
    // Each row has a box's corners, its score and class, and two weights.
    const cv::Mat1f rows({3, 8}, {1,    14, 30,   40, 0.9F, 0, 1, 0, 20, 20, 70, 48,
                                  0.8F, 1,  0.3F, 1,  0,    0, 0, 0, 0,  0,  0,  0});
    head = uploadBlob(rows.reshape(1, {1, 3, 8}));
    DetectionParams params = presets::yoloEndToEndHead();
    params.maxDetections = 3;
    decodeDetections(head, transform, detections, params);
}

void StripedMasks::makeMasks(BoxMasks& masks, cv::cuda::Stream& stream) const
{
    boxMasksFromBlob(prototypes, head, detections, transform, masks, 0, presets::yoloEndToEndHead(),
                     stream);
}

namespace {

/// A row for each pixel along an axis, with the weight of each cell.
cv::Mat1d cellWeights(int length, int cells, bool isSmooth)
{
    cv::Mat1d weights(length, cells, 0.0);
    for (int cell = -1; cell <= cells; ++cell) {
        for (int pixel = 0; pixel < length; ++pixel) {
            const double distance = std::abs((pixel + 0.5) * cells / length - (cell + 0.5));
            const double spline = distance < 0.5 ? 0.75 - distance * distance
                                                 : std::pow(std::max(1.5 - distance, 0.0), 2) / 2;
            const bool isInCell =
                pixel >= cell * length / cells && pixel < (cell + 1) * length / cells;
            weights(pixel, std::clamp(cell, 0, cells - 1)) +=
                isSmooth ? spline : (isInCell ? 1 : 0);
        }
    }
    return weights;
}

} // namespace

Mat referenceHiding(const Mat& image, const std::vector<Detection>& boxes, int cells, bool isSmooth)
{
    std::vector<Mat> planes;
    cv::split(image, planes);
    for (int c = 0; c < std::min(image.channels(), 3); ++c) {
        const Mat before = withDepth(planes[c], CV_64F);
        for (auto box = boxes.rbegin(); box != boxes.rend(); ++box) {
            const cv::Rect area =
                cv::Rect(cv::Point(cvFloor(box->x), cvFloor(box->y)),
                         cv::Point(cvCeil(box->x + box->width), cvCeil(box->y + box->height))) &
                cv::Rect({}, image.size());
            if (area.empty())
                continue;
            const int side = std::max(cv::divUp(std::max(area.width, area.height), cells), 4);
            const auto weights = [&](int length, bool smooth) -> Mat {
                return cellWeights(length, cv::divUp(length, side), smooth);
            };
            const Mat down = weights(area.height, false).t();
            const Mat across = weights(area.width, false);
            const Mat means =
                down * before(area) * across / (down * Mat::ones(area.size(), CV_64F) * across);
            Mat(weights(area.height, isSmooth) * means * weights(area.width, isSmooth).t())
                .convertTo(planes[c](area), CV_8U);
        }
    }
    Mat hidden;
    cv::merge(planes, hidden);
    return hidden;
}

} // namespace support

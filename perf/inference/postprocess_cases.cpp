// SPDX-License-Identifier: Apache-2.0
#include "inference/cases.hpp"

#include <opencv2/warpcv.hpp>

#include <memory>
#include <numeric>

namespace perf {
namespace {

using cv::cuda::GpuMat;
using cv::cuda::Stream;
using namespace cv::warpcv;

constexpr int kAnchors = 8400;
constexpr int kClasses = 80;
constexpr int kPrototypes = 32;

BlobTransform letterbox()
{
    return getBlobTransform({1920, 1080}, presets::ultralyticsYolo());
}

/// A head with a row for each value. Each object has `anchorsEach` candidate anchors, and is in one
/// of five classes.
cv::Mat1f headOf(int objects, int anchorsEach, int extraValues = 0)
{
    cv::RNG random(1);
    cv::Mat1f head = noise({kAnchors, 4 + kClasses + extraValues}, CV_32F, 0, 0.1);
    for (int value = 4 + kClasses; value < head.rows; ++value)
        head.row(value) -= 0.05;
    std::vector<int> anchors(kAnchors);
    std::iota(anchors.begin(), anchors.end(), 0);
    cv::randShuffle(anchors, 1, &random);
    for (int object = 0; object < objects; ++object) {
        const cv::Vec4f box(random.uniform(0.F, 640.F), random.uniform(140.F, 500.F),
                            random.uniform(20.F, 120.F), random.uniform(20.F, 120.F));
        for (int i = 0; i < anchorsEach; ++i) {
            const int anchor = anchors[object * anchorsEach + i];
            for (int value = 0; value < 4; ++value)
                head(value, anchor) = box[value] + random.uniform(-2.F, 2.F);
            head(4 + object % 5, anchor) = random.uniform(0.3F, 0.95F);
        }
    }
    return head;
}

InferenceCase detectionCase(const char* name, int objects, int anchorsEach, int images = 1,
                            int layout = HEAD_VALUES_BY_ANCHORS, int depth = CV_32F)
{
    return {name, [=] {
                DetectionParams params;
                params.layout = layout;
                const cv::Mat rows = headOf(objects, anchorsEach);
                cv::Mat head;
                cv::Mat(layout == HEAD_VALUES_BY_ANCHORS ? rows : cv::Mat(rows.t()))
                    .convertTo(head, depth);
                const Buffers buffers(cv::repeat(head, images, 1), true,
                                      images * head.total() * head.elemSize(),
                                      sizeof(Detection) * images * 320);
                const auto detections = std::make_shared<Detections>();
                return buffers.timing(
                    {[=, size = head.size(), fit = letterbox()](size_t turn, Stream& stream) {
                         const BlobView view(buffers.input(turn).data,
                                             {images, size.height, size.width}, depth);
                         decodeDetections(view, fit, *detections, params, stream);
                     },
                     2});
            }};
}

using MapCall = std::function<void(const BlobView& blob, const GpuMat& map, Stream& stream)>;

/// Makes `count` maps of 1080p. `needed` is the fraction of each plane that is not padding.
InferenceCase mapCase(const char* name, int planes, cv::Size cells, double needed, int type,
                      int count, const std::function<MapCall()>& prepare)
{
    return {name, [=] {
                const cv::Mat blob = noise({cells.width, cells.height * planes}, CV_32F, -1, 1);
                const cv::Size size(1920, 1080 * count);
                const Buffers buffers(
                    blob, true, static_cast<size_t>(needed * 4 * static_cast<double>(blob.total())),
                    static_cast<size_t>(size.area()) * CV_ELEM_SIZE(type));
                return buffers.timing({[=, call = prepare()](size_t turn, Stream& stream) {
                    call({buffers.input(turn).data, {1, planes, cells.height, cells.width}},
                         GpuMat(size, type, buffers.output(turn).data), stream);
                }});
            }};
}

MapCall imageCall()
{
    return [](const BlobView& blob, const GpuMat& image, Stream& stream) {
        imageFromBlob(blob, image, {cv::Scalar::all(1 / 255.0), {}, {}, true}, CV_8U, stream);
    };
}

MapCall classMapCall()
{
    return [fit = letterbox()](const BlobView& blob, const GpuMat& map, Stream& stream) {
        classMapsFromBlob(blob, fit, map, {}, stream);
    };
}

MapCall depthMapCall()
{
    const BlobTransform fit = getBlobTransform({1920, 1080}, presets::depthAnything());
    return [fit](const BlobView& blob, const GpuMat& map, Stream& stream) {
        mapsFromBlob(blob, fit, map, {cv::INTER_LINEAR, true}, stream);
    };
}

MapCall masksCall()
{
    const GpuMat head(headOf(20, 10, kPrototypes).reshape(1, 1));
    DetectionParams params;
    params.classes = kClasses;
    const auto viewOf = [](const GpuMat& values) {
        return BlobView(values.data, {1, values.cols / kAnchors, kAnchors});
    };
    Detections detections;
    decodeDetections(viewOf(head), letterbox(), detections, params);
    return [=, fit = letterbox()](const BlobView& prototypes, const GpuMat& masks, Stream& stream) {
        masksFromBlob(prototypes, viewOf(head), detections, 0, 20, fit, masks, params, stream);
    };
}

} // namespace

std::vector<InferenceCase> postprocessCases()
{
    constexpr double kContent = 360 / 640.0;
    return {
        detectionCase("nms_200", 20, 10),
        detectionCase("nms_1000", 100, 10),
        detectionCase("nms_1000_rows_fp16", 100, 10, 1, HEAD_ANCHORS_BY_VALUES, CV_16F),
        detectionCase("nms_8400", 840, 10),
        detectionCase("nms_200_batch_32", 20, 10, 32),
        mapCase("image", 3, {1920, 1080}, 1, CV_8UC3, 1, imageCall),
        mapCase("class_map", 21, {160, 160}, kContent, CV_8UC1, 1, classMapCall),
        mapCase("depth_map", 1, {924, 518}, 1, CV_32FC1, 1, depthMapCall),
        mapCase("masks", kPrototypes, {160, 160}, kContent, CV_8UC1, 20, masksCall),
    };
}

} // namespace perf

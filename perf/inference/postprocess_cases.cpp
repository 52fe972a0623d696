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
/// of up to five classes.
cv::Mat1f headOf(int objects, int anchorsEach, int extraValues = 0, int classes = kClasses)
{
    cv::RNG random(1);
    cv::Mat1f head = noise({kAnchors, 4 + classes + extraValues}, CV_32F, 0, 0.1);
    for (int value = 4 + classes; value < head.rows; ++value)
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
            head(4 + object % std::min(classes, 5), anchor) = random.uniform(0.3F, 0.95F);
        }
    }
    return head;
}

/// `makeRows` gives one image's head, with a row for each value. `unread` of those rows are needed
/// only for the boxes that are kept.
InferenceCase headCase(const char* name, const DetectionParams& params,
                       const std::function<cv::Mat()>& makeRows, int images = 1, int depth = CV_32F,
                       int unread = 0)
{
    return {name, [=] {
                const cv::Mat rows = makeRows();
                cv::Mat head;
                cv::Mat(params.layout == HEAD_VALUES_BY_ANCHORS ? rows : cv::Mat(rows.t()))
                    .convertTo(head, depth);
                const Buffers buffers(cv::repeat(head, images, 1), true,
                                      head.elemSize() * images * (rows.rows - unread) * rows.cols,
                                      sizeof(Detection) * images * 320);
                const auto detections = std::make_shared<Detections>();
                return buffers.timing(
                    {[=, size = head.size(), fit = letterbox()](size_t turn, Stream& stream) {
                         const BlobView view(buffers.input(turn).data,
                                             {images, size.height, size.width}, depth);
                         decodeDetections(view, fit, *detections, params, stream);
                     },
                     params.oriented ? 4 : 2});
            }};
}

InferenceCase detectionCase(const char* name, int objects, int anchorsEach, int images = 1,
                            int layout = HEAD_VALUES_BY_ANCHORS, int depth = CV_32F)
{
    return headCase(
        name, {layout}, [=] { return headOf(objects, anchorsEach); }, images, depth);
}

cv::Mat finishedList()
{
    cv::Mat1f rows = noise({300, 6}, CV_32F, 0, 300);
    rows.rowRange(2, 4) += rows.rowRange(0, 2);
    rows.row(4) /= 1000;
    rows.row(5) = 1;
    return std::move(rows);
}

/// Suppresses among 1,000 boxes. With `merges`, it then merges those that are kept.
InferenceCase listCase(const char* name, bool merges)
{
    return {name, [=] {
                cv::Mat rows = noise({5, 1000}, CV_32F, 20, 120);
                rows.colRange(0, 2) *= 5;
                const GpuMat list(rows);
                Detections tiles;
                nmsBoxes(list.colRange(0, 4), list.col(4), cv::noArray(), tiles);
                const auto found = std::make_shared<Detections>();
                const Subject subject{[=](size_t /*turn*/, Stream& stream) {
                                          if (merges)
                                              mergeDetections(tiles, *found, 0, {}, stream);
                                          else
                                              nmsBoxes(list.colRange(0, 4), list.col(4),
                                                       cv::noArray(), *found, {}, stream);
                                      },
                                      merges ? 3 : 2};
                // Lists are small enough to stay in the cache, so one copy serves.
                return Prepared{subject, [list, spare = GpuMat(1, 8192, CV_8U)](size_t /*turn*/) {
                                    return Traffic{list.data, 20000, spare.data, 8192};
                                }};
            }};
}

InferenceCase heatMapCase(const char* name, const HeatMapParams& params)
{
    return {name, [=] {
                constexpr int kPeople = 32;
                constexpr int kJoints = 17;
                const cv::Mat maps = noise({48, 64 * kPeople * kJoints}, CV_32F, 0, 1);
                const Buffers buffers(maps, true, maps.total() * sizeof(float),
                                      sizeof(Keypoint) * kPeople * kJoints);
                return buffers.timing({[=](size_t turn, Stream& stream) {
                    keypointsFromHeatMaps(
                        BlobView(buffers.input(turn).data, {kPeople, kJoints, 64, 48}), {},
                        GpuMat(kPeople, kJoints, CV_32FC3, buffers.output(turn).data), params,
                        stream);
                }});
            }};
}

using MapCall = std::function<void(const BlobView& blob, const GpuMat& map, Stream& stream)>;

/// Makes `count` maps of 1080p, or next to nothing for 0. `needed` is the fraction of each plane
/// that is not padding.
InferenceCase mapCase(const char* name, int planes, cv::Size cells, double needed, int type,
                      int count, const std::function<MapCall()>& prepare)
{
    return {name, [=] {
                const cv::Mat blob = noise({cells.width, cells.height * planes}, CV_32F, -1, 1);
                const cv::Size size(1920, std::max(1080 * count, 32));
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

MapCall binaryMapCall()
{
    return [fit = letterbox()](const BlobView& blob, const GpuMat& map, Stream& stream) {
        binaryMapsFromBlob(blob, fit, map, 0, {}, stream);
    };
}

template <bool CutToBoxes>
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
    const auto cut = std::make_shared<BoxMasks>();
    return [=, fit = letterbox()](const BlobView& prototypes, const GpuMat& masks, Stream& stream) {
        if (CutToBoxes)
            boxMasksFromBlob(prototypes, viewOf(head), detections, fit, *cut, 20, params, stream);
        else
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
        mapCase("masks", kPrototypes, {160, 160}, kContent, CV_8UC1, 20, masksCall<false>),
        mapCase("box_masks", kPrototypes, {160, 160}, kContent, CV_8UC1, 0, masksCall<true>),
        mapCase("binary_map", 1, {640, 640}, kContent, CV_8UC1, 1, binaryMapCall),
        headCase(
            "pose", presets::yoloPoseHead(), [] { return headOf(20, 10, 51, 1); }, 1, CV_32F, 51),
        headCase("oriented", presets::yoloObbHead(), [] { return headOf(20, 10, 1, 15); }),
        headCase("oriented_1000", presets::yoloObbHead(), [] { return headOf(100, 10, 1, 15); }),
        headCase("finished_list", presets::yoloEndToEndHead(), finishedList),
        listCase("nms_list", false),
        listCase("merge", true),
        heatMapCase("heat_maps", {}),
        heatMapCase("heat_maps_dark", presets::vitPoseHead()),
    };
}

} // namespace perf

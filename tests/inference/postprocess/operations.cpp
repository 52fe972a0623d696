// SPDX-License-Identifier: Apache-2.0
// A network's output is dense, so each operation here takes its source as one row of floats and
// gives it a shape.
#include "inference/postprocess/reference.hpp"
#include "support/operation_rows.hpp"

#include <opencv2/core/cuda_stream_accessor.hpp>

namespace support {
namespace {

using cv::Mat;
using cv::cuda::GpuMat;
using cv::cuda::Stream;
using namespace cv::warpcv;

constexpr int kGranule = 24;
constexpr int kPlanes = 3;

/// The squarest shape that has exactly that many cells.
cv::Size shapeOf(int cells)
{
    int rows = std::max(cvFloor(std::sqrt(cells)), 1);
    while (cells % rows != 0)
        --rows;
    return {cells / rows, rows};
}

BlobView planesIn(const GpuMat& src)
{
    const cv::Size size = shapeOf(src.cols / kPlanes);
    return {src.data, {1, kPlanes, size.height, size.width}, src.depth()};
}

std::vector<Mat> planesIn(const Mat& src)
{
    const Mat all = withDepth(src, CV_32F).reshape(1, kPlanes * shapeOf(src.cols / kPlanes).height);
    return {part(all, 0, kPlanes), part(all, 1, kPlanes), part(all, 2, kPlanes)};
}

/// The transform of a blob call that resized a larger image without keeping its aspect ratio.
BlobTransform stretchedTo(cv::Size blob)
{
    return getBlobTransform({blob.width * 3 / 2 + 1, blob.height * 2}, Image2BlobParams(1, blob));
}

Row reading(const char* name, const std::vector<int>& types, Operation::Run run,
            Operation::Reference reference)
{
    return Row(name, types, std::move(run), std::move(reference))
        .withOneKernel()
        .set(&Operation::granule, cv::Size(kGranule, 1))
        .set(&Operation::readsOneRow, true)
        .set(&Operation::overlap, Operation::Overlap::Refused);
}

Row mapping()
{
    return reading(
               "mapsFromBlob", {CV_32FC1, CV_16FC1},
               [](const GpuMat& src, const GpuMat& dst, Stream& stream) {
                   const BlobTransform transform =
                       stretchedTo(shapeOf(std::max(src.cols / kPlanes, 1)));
                   mapsFromBlob(planesIn(src), transform, dst, {}, stream);
               },
               [](const Mat& src) {
                   std::vector<Mat> planes = planesIn(src);
                   for (Mat& plane : planes)
                       plane = withDepth(referenceMap(plane, stretchedTo(plane.size())), CV_32F);
                   return stacked(planes);
               })
        .within(1e-4);
}

Mat bestClasses(const Mat& src)
{
    const std::vector<Mat> planes = planesIn(src);
    Mat best = planes[0].clone();
    Mat classes = Mat::zeros(best.size(), CV_8U);
    for (int c = 1; c < kPlanes; ++c) {
        const Mat better = planes[c] > best;
        classes.setTo(c, better);
        planes[c].copyTo(best, better);
    }
    return classes;
}

Mat interleavedBytes(const Mat& src)
{
    Mat image;
    cv::merge(planesIn(src), image);
    return withDepth(image, CV_8U);
}

constexpr int kValues = 8;
constexpr int kSlots = 40;
constexpr int kSlotWords = kSlots * sizeof(Detection) / sizeof(int);

DetectionParams headParams()
{
    DetectionParams params;
    params.layout = HEAD_ANCHORS_BY_VALUES;
    params.classes = kValues - 4;
    params.maxDetections = kSlots;
    params.nmsThreshold = 0.3F;
    return params;
}

/// Converts noise to a head, with whole numbers for the boxes and eighths for the scores.
void makeHead(const Mat& noise)
{
    cv::Mat1f values = noise;
    for (int i = 0; i < values.cols; ++i) {
        const int steps = std::isnan(values(i)) ? 0 : std::abs(cvRound(values(i) * 7));
        const int kind = i % kValues;
        values(i) = kind < 4 ? static_cast<float>(20 + steps % (kind < 2 ? 60 : 20))
                             : static_cast<float>(steps % 9) / 8;
    }
}

/// The output holds the slots, the count and then the workspace, which is cleared afterwards.
Row decoding()
{
    return reading(
               "decodeDetections", {CV_32FC1},
               [](const GpuMat& src, const GpuMat& dst, Stream& stream) {
                   DetectionBuffers buffers;
                   buffers.detections = reinterpret_cast<Detection*>(dst.data);
                   buffers.counts = reinterpret_cast<int*>(dst.data) + kSlotWords;
                   buffers.images = 1;
                   buffers.workspace = buffers.counts + 1;
                   buffers.workspaceBytes = (dst.cols - kSlotWords - 1) * sizeof(int);
                   cudaStream_t handle = cv::cuda::StreamAccessor::getStream(stream);
                   raw::decodeDetections({src.data, {1, src.cols / kValues, kValues}}, {}, buffers,
                                         headParams(), handle);
                   CV_Assert(cudaMemsetAsync(buffers.workspace, 0, buffers.workspaceBytes,
                                             handle) == cudaSuccess);
               },
               [](const Mat& src) {
                   const Mat head = src.reshape(1, src.cols / kValues);
                   std::vector<Detection> slots = referenceDetections(head, headParams());
                   Mat words = Mat::zeros(1, kSlotWords + 1 + 2 * head.rows, CV_32S);
                   words.at<int>(kSlotWords) = static_cast<int>(slots.size());
                   slots.resize(kSlots, {0, 0, 0, 0, 0, -1, -1});
                   std::copy(slots.begin(), slots.end(), words.ptr<Detection>());
                   return words;
               })
        .preparing(makeHead)
        .withScratch(2)
        .set(&Operation::takesNoOutput, true);
}

/// The raw call with a larger output, which also holds keypoints or oriented boxes.
Row decodingWith(const char* name, const DetectionParams& params, bool hasTwoTensors = false)
{
    constexpr int kResultWords = kSlotWords + 1 + kSlots * sizeof(OrientedBox) / sizeof(int);
    const auto run = [=](const GpuMat& src, const GpuMat& dst, Stream& stream) {
        DetectionBuffers buffers;
        buffers.detections = reinterpret_cast<Detection*>(dst.data);
        buffers.counts = reinterpret_cast<int*>(dst.data) + kSlotWords;
        buffers.images = 1;
        buffers.keypoints = reinterpret_cast<Keypoint*>(buffers.counts + 1);
        buffers.orientedBoxes = reinterpret_cast<OrientedBox*>(buffers.counts + 1);
        buffers.workspace = reinterpret_cast<int*>(dst.data) + kResultWords;
        buffers.workspaceBytes = (dst.cols - kResultWords) * sizeof(int);
        cudaStream_t handle = cv::cuda::StreamAccessor::getStream(stream);
        const int anchors = src.cols / kValues;
        const int written = params.oriented ? 5 : 3 * params.keypoints;
        if (hasTwoTensors)
            raw::decodeDetections({src.data, {1, anchors, 4}},
                                  {src.ptr<float>() + 4 * anchors, {1, anchors, 4}}, {}, buffers,
                                  params, handle);
        else
            raw::decodeDetections({src.data, {1, anchors, kValues}}, {}, buffers, params, handle);
        const int used = kSlotWords + 1 + kSlots * written;
        CV_Assert(cudaMemsetAsync(dst.data + used * sizeof(int), 0, (dst.cols - used) * sizeof(int),
                                  handle) == cudaSuccess);
    };
    const auto blank = REFERENCE(Mat::zeros(1, kResultWords + 1 + 10 * src.cols / kValues, CV_32S));
    return reading(name, {CV_32FC1}, run,
                   Operation(likeOnAPlainImage(name, {}, run, blank)).reference)
        .preparing(makeHead)
        .withScratch(params.oriented ? 3 : 2)
        .set(&Operation::takesNoOutput, true);
}

std::vector<Operation> decodingOtherHeads()
{
    DetectionParams pose = headParams();
    pose.classes = pose.keypoints = 1;
    DetectionParams oriented = headParams();
    oriented.classes = 3;
    oriented.oriented = true;
    DetectionParams logits = headParams();
    logits.scores = SCORES_SIGMOID;
    logits.multiLabel = true;
    logits.scoreThreshold = 0.7F;
    return {decodingWith("decodePoses", pose), decodingWith("decodeOrientedBoxes", oriented),
            decodingWith("decodeBoxesAndLogits", logits, true)};
}

/// Suppresses among a list of boxes, merges the survivors, and copies those to the output.
Row suppressingAndMerging()
{
    const auto run = [=](const GpuMat& src, const GpuMat& dst, Stream& stream) {
        const OutsideCapture mayAllocate;
        auto& [survivors, merged] = kept<std::array<Detections, 2>>(dst.data);
        const GpuMat rows(src.cols / kValues, kValues, CV_32F, src.data);
        NmsParams params;
        params.maxDetections = kSlots;
        // An empty list is no error, unless it has scores.
        nmsBoxes(src.empty() ? src : rows.colRange(0, 4), src.empty() ? dst : rows.col(4),
                 cv::noArray(), survivors, params, stream);
        mergeDetections(survivors, merged, 0, params, stream);
        const GpuMat slots(dst.size(), CV_32S, merged.buffers().detections);
        cv::warpcv::bitwise_or(slots, slots, dst, cv::noArray(), stream);
    };
    const auto blank = [](const Mat& /*src*/) -> Mat { return Mat::zeros(1, kSlotWords, CV_32S); };
    return reading("nmsBoxesAndMergeDetections", {CV_32FC1}, run,
                   Operation(likeOnAPlainImage("", {}, run, blank)).reference)
        .preparing(makeHead)
        .withScratch(0)
        .set(&Operation::defaultStreamWaits, 3)
        .set(&Operation::takesNoOutput, true);
}

Mat peaksOf(const Mat& src)
{
    cv::Mat3f peaks(1, kPlanes);
    for (int c = 0; c < kPlanes; ++c) {
        Mat plane = planesIn(src)[c].clone();
        cv::patchNaNs(plane, -1e9);
        double highest = 0;
        cv::Point at;
        cv::minMaxLoc(plane, nullptr, &highest, nullptr, &at);
        peaks(c) = cv::Vec3d(at.x, at.y, highest);
    }
    return std::move(peaks);
}

/// The source is a blob of three planes that are two pixels high, and the output one long row.
Row patching()
{
    return reading(
        "patchesFromBlob", {CV_32FC1, CV_16FC1},
        [](const GpuMat& src, const GpuMat& dst, Stream& stream) {
            const int rows = dst.cols == 2 * src.cols ? src.cols / 12 : 1;
            patchesFromBlob(BlobView(src.data, {1, kPlanes, 2, src.cols / 6}, src.depth()),
                            GpuMat(rows, dst.cols / rows, dst.type(), dst.data), {2, 1, 2}, stream);
        },
        [](const Mat& src) {
            const Mat planes = src.reshape(1, 2 * kPlanes);
            Mat patches;
            for (int x = 0; x < planes.cols; x += 2) {
                for (int plane = 0; plane < 2 * kPlanes; ++plane)
                    patches.push_back(planes(cv::Rect(x, plane / 2 * 2, 2, 2)));
            }
            return patches.reshape(1, 1);
        });
}

// The masks' source holds one detection, then its anchor's six values, then one prototype.
constexpr int kHeadAt = sizeof(Detection) / sizeof(float);
constexpr int kPrototypeAt = kHeadAt + 6;

cv::Size prototypeSize(int floats)
{
    return shapeOf(std::max(floats - kPrototypeAt - 1, 1));
}

cv::Rect maskedBox(cv::Size size)
{
    return {size.width / 4, 0, size.width, size.height * 3 / 4 + 1};
}

void addDetection(const Mat& noise)
{
    cv::Mat1f values = noise;
    const cv::Rect2f box = maskedBox(prototypeSize(values.cols));
    *values.ptr<Detection>() = {box.x, box.y, box.width, box.height, 1, 0, 0};
    values(kPrototypeAt - 1) = 1;
}

Row masking()
{
    return reading(
               "masksFromBlob", {CV_32FC1},
               [](const GpuMat& src, const GpuMat& dst, Stream& stream) {
                   const cv::Size size = prototypeSize(src.cols);
                   const auto* floats = src.ptr<float>();
                   const int anchors = src.empty() ? 0 : 1;
                   raw::masksFromBlob(
                       {floats + anchors * kPrototypeAt, {1, 1, size.height, size.width}},
                       {floats + anchors * kHeadAt, {1, 6, anchors}}, 0, src.ptr<Detection>(), 1,
                       getBlobTransform(size, {}),
                       {dst.data, dst.step, (dst.rows - 1) * dst.step + dst.cols}, {},
                       cv::cuda::StreamAccessor::getStream(stream));
               },
               [](const Mat& src) {
                   const cv::Size size = prototypeSize(src.cols);
                   const Mat prototype = src.colRange(kPrototypeAt, kPrototypeAt + size.area())
                                             .reshape(1, size.height);
                   const cv::Rect box = maskedBox(size) & cv::Rect({}, size);
                   Mat mask = Mat::zeros(size, CV_8U);
                   mask(box).setTo(255, prototype(box) > 0);
                   return mask;
               })
        .preparing(addDetection)
        .set(&Operation::takesNoOutput, true);
}

} // namespace

std::vector<Operation> postprocessOperations()
{
    return joined(
        {{mapping(),
          reading("classMapsFromBlob", {CV_32FC1, CV_16FC1},
                  RUN(classMapsFromBlob, planesIn(src), {}, dst, {}), bestClasses)
              .set(&Operation::nans, Operation::Nans::LocallyUnspecified),
          reading("binaryMapsFromBlob", {CV_32FC1, CV_16FC1},
                  RUN(binaryMapsFromBlob, planesIn(src), {}, dst, 100, {}),
                  REFERENCE(stacked(planesIn(src)) > 100)),
          reading("imageFromBlob", {CV_32FC1, CV_16FC1},
                  RUN(imageFromBlob, planesIn(src), dst, {}, CV_8U), interleavedBytes),
          reading("keypointsFromHeatMaps", {CV_32FC1, CV_16FC1},
                  RUN(keypointsFromHeatMaps, planesIn(src), {}, dst, {PEAK_CELL}), peaksOf),
          patching(), decoding(), suppressingAndMerging(), masking()},
         decodingOtherHeads()});
}

} // namespace support

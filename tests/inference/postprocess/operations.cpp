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
    return {
        mapping(),
        reading("classMapsFromBlob", {CV_32FC1, CV_16FC1},
                RUN(classMapsFromBlob, planesIn(src), {}, dst, {}), bestClasses)
            .set(&Operation::nans, Operation::Nans::LocallyUnspecified),
        reading("imageFromBlob", {CV_32FC1, CV_16FC1},
                RUN(imageFromBlob, planesIn(src), dst, {}, CV_8U), interleavedBytes),
        decoding(),
        masking(),
    };
}

} // namespace support

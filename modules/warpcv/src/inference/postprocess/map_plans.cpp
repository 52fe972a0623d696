// SPDX-License-Identifier: Apache-2.0
#include "inference/postprocess/map_plans.hpp"

#include "device/core/warp_size.hpp"
#include "inference/postprocess/head_shapes.hpp"
#include "inference/postprocess/projection.hpp"
#include "inference/tuning.hpp"
#include "runtime/depths.hpp"
#include "runtime/overrides.hpp"
#include "runtime/scalar_checks.hpp"
#include "runtime/tensor.hpp"

#include <algorithm>
#include <cfloat>
#include <climits>
#include <cmath>

namespace cv::warpcv::detail {
namespace {

void checkStackedSize(const Caller& caller, const device::Image& image, int count)
{
    constexpr int64_t kMaxPixels = int64_t{1} << 36;
    const int64_t rows = int64_t{image.rows} * count;
    if (rows > INT_MAX || rows * image.cols > kMaxPixels)
        caller.fail(Error::StsOutOfRange, cv::format("the size of %d maps of %dx%d overflows",
                                                     count, image.cols, image.rows));
}

/// Returns the memory that an image of this size and type takes in the buffer. Throws if it does
/// not fit or is misaligned.
MemorySpan checkedRows(const Caller& caller, const ImageBuffer& buffer, Size size, int type)
{
    const BlobShape shape{1, CV_MAT_CN(type), size, CV_MAT_DEPTH(type), true};
    const TensorView view = pitchedImage(caller, shape, buffer.data, buffer.step, buffer.bytes);
    if (!isAligned(view.data, view.rowStep, elementBytes(shape.depth)))
        caller.fail(Error::BadAlign,
                    "an output's pointer and step must be aligned to its elements");
    return memorySpanOf(shape, view);
}

MapParams imageMapParams(const Image2BlobParams& param)
{
    MapParams mapParams;
    mapParams.datalayout = param.datalayout;
    return mapParams;
}

bool suitsUprightKernels(const MapsJob& job, MapKind kind)
{
    const Cells& cells = job.cells;
    const size_t lastCell = (cells.rows - 1) * cells.rowStep + (cells.cols - 1) * cells.cellStep;
    const bool shortOffsets = std::max(lastCell, cells.planeStep) <= UINT32_MAX;
    const auto suits = [=](const BackProjection& image) {
        return image.isUpright() && (kind == MapKind::Planes ? shortOffsets : image.enlarges());
    };
    return (kind == MapKind::Classes || kind == MapKind::Planes) &&
           std::all_of(job.images, job.images + cells.images, suits);
}

cudaError_t launchFastest(MapsJob& job, MapKind kind, cudaStream_t stream)
{
    if (overrides().genericKernels || !suitsUprightKernels(job, kind))
        return launchMaps(job, kind, stream);
    double pixels = 0;
    for (int i = 0; i < job.cells.images; ++i)
        pixels += 1.0 * job.images[i].dst.cols * job.images[i].dst.rows;
    // A thread takes as many planes or rows as it can while the GPU stays full.
    const DeviceFacts gpu = deviceFacts();
    if (kind == MapKind::Planes) {
        const double groups = std::ceil(tuning::kWavesOfPlanePixels / gpu.waves(pixels));
        return launchUprightPlanes(
            job,
            static_cast<int>(std::min<double>(groups, std::min(job.cells.planes, kMaxGridRows))),
            stream);
    }
    const double rows =
        overrides().rowsPerThread != 0
            ? overrides().rowsPerThread
            : std::ceil(pixels / gpu.processors / tuning::kClassMapThreadsPerProcessor);
    job.tileRows = static_cast<int>(std::min<double>(rows, device::kWarpLanes));
    return launchUprightClasses(job, stream);
}

} // namespace

MapsPlan::MapsPlan(const Call& call, const BlobView& blob, const Transforms& transforms,
                   const Image2BlobParams& param, int depth)
    : MapsPlan(call, MapKind::Image, blob, transforms, imageMapParams(param))
{
    const int channels = job_.cells.planes;
    if (channels > device::kMaxChannels)
        call.fail(Error::BadNumChannels,
                  cv::format("the blob has %d channels; an image must have 1 to 4", channels));
    if (depth != DEPTH_8U && depth != DEPTH_16U && depth != DEPTH_16F && depth != DEPTH_32F)
        call.fail(Error::StsUnsupportedFormat,
                  cv::format("depth is %d; it must be CV_8U, CV_16U, CV_16F or CV_32F", depth));
    job_.depth = depth;
    job_.swapRB = param.swapRB && channels >= 3;
    const Scalar mean = spreadOneNumber(param.mean);
    const Scalar scale = spreadOneNumber(param.scalefactor);
    for (int c = 0; c < channels; ++c) {
        const double inverse = 1 / scale[c];
        if (!(std::abs(inverse) <= FLT_MAX && inverse != 0 && std::abs(mean[c]) <= FLT_MAX))
            call.fail(Error::StsOutOfRange,
                      cv::format("channel %d has scalefactor %g and mean %g; both must be finite, "
                                 "and the first not 0",
                                 c, scale[c], mean[c]));
        job_.inverseScale[c] = static_cast<float>(inverse);
        job_.mean[c] = static_cast<float>(mean[c]);
    }
}

MapsPlan::MapsPlan(const Call& call, const BlobView& blob, const Transforms& transforms,
                   double threshold, const MapParams& param)
    : MapsPlan(call, MapKind::Binary, blob, transforms, param)
{
    requireWithin(call, threshold, -FLT_MAX, FLT_MAX, "threshold");
    job_.threshold = static_cast<float>(threshold);
}

MapsPlan::MapsPlan(const Call& call, MapKind kind, const BlobView& blob,
                   const Transforms& transforms, const MapParams& param)
    : call_(call), kind_(kind)
{
    const Cells& cells = job_.cells = cellsOf(call, blob, param.datalayout);
    input_ = checkedMemory(call, blob);
    checkTransformCount(call, transforms, cells.images);
    if (transforms.onDevice)
        call.fail(
            Error::StsBadArg,
            "the transforms are in device memory; the host needs them for the outputs' sizes");
    if (param.interpolation != INTER_LINEAR && param.interpolation != INTER_NEAREST)
        call.fail(Error::StsBadFlag,
                  cv::format("interpolation is %d; it must be INTER_LINEAR or INTER_NEAREST",
                             param.interpolation));
    job_.nearest = param.interpolation == INTER_NEAREST;
    job_.outside = static_cast<float>(param.outside);
    job_.depth = kind == MapKind::Binary ? DEPTH_8U : DEPTH_32F;
    if (kind == MapKind::Classes) {
        if (cells.planes == 1)
            call.fail(Error::BadNumChannels,
                      "the blob has one plane, so every pixel's best class would be 0. For a model "
                      "with a single score, call binaryMapsFromBlob or mapsFromBlob");
        job_.depth = cells.planes <= UINT8_MAX + 1 ? DEPTH_8U : DEPTH_16U;
        const int highest = job_.depth == DEPTH_8U ? UINT8_MAX : UINT16_MAX;
        if (cells.planes > highest + 1 || !(param.outside >= 0 && param.outside <= highest))
            call.fail(Error::StsOutOfRange,
                      cv::format("there are %d classes and outside is %g; each must fit 0 to %d",
                                 cells.planes, param.outside, highest));
    }
    projections_.reserve(cells.images);
    for (int i = 0; i < cells.images; ++i) {
        const BlobTransform transform = transforms.count == 0
                                            ? identityTransform(cells)
                                            : transforms.data[transforms.count > 1 ? i : 0];
        projections_.push_back(backProjection(call, transform, cells, param.alignCorners));
        checkStackedSize(call, projections_[i].dst, stackedPlanes());
    }
}

Size MapsPlan::size(int image) const
{
    const device::Image& dst = projections_[image].dst;
    return {dst.cols, dst.rows * stackedPlanes()};
}

int MapsPlan::stackedPlanes() const
{
    return kind_ == MapKind::Planes || kind_ == MapKind::Binary ? job_.cells.planes : 1;
}

int MapsPlan::type() const
{
    return CV_MAKETYPE(job_.depth, kind_ == MapKind::Image ? job_.cells.planes : 1);
}

void MapsPlan::run(const ImageBuffer* outputs) const
{
    if (outputs == nullptr && count() != 0)
        call_.fail(Error::StsNullPtr, "the list of outputs is null");
    std::vector<MemorySpan> written;
    written.reserve(count());
    for (int i = 0; i < count(); ++i) {
        const MemorySpan rows = checkedRows(call_, outputs[i], size(i), type());
        requireApart(call_, rows, input_);
        for (const MemorySpan& earlier : written)
            requireApart(call_, rows, earlier);
        written.push_back(rows);
    }
    MapsJob job = job_;
    for (int done = 0; done < count(); done += job.cells.images) {
        job.cells.images = std::min(kOutputsPerLaunch, count() - done);
        job.cells.data = job_.cells.data + done * job_.cells.imageStep;
        for (int i = 0; i < job.cells.images; ++i) {
            job.images[i] = projections_[done + i];
            job.images[i].dst.data = static_cast<uint8_t*>(outputs[done + i].data);
            job.images[i].dst.step = written[done + i].step;
        }
        call_.check(launchFastest(job, kind_, call_.stream()));
    }
}

MaskInputs::MaskInputs(const Caller& caller, const BlobView& planes, const BlobView& weights,
                       const DetectionParams& param)
    : prototypes(cellsOf(caller, planes, DNN_LAYOUT_NCHW)),
      head(headOf(caller, weights, param.layout))
{
    requireLikelyShape(caller, weights, param);
    const int scores = param.scores == SCORES_WITH_CLASS ? 2 : std::max(param.classes, 1);
    const int64_t beforeWeights = int64_t{scores} + (param.objectness ? 5 : 4);
    if (prototypes.images != head.images || prototypes.planes > head.values - beforeWeights)
        caller.fail(Error::StsUnmatchedSizes,
                    cv::format("there are %d prototypes for each of %d images, and %d values an "
                               "anchor for each of %d; the head must hold a weight for each",
                               prototypes.planes, prototypes.images, head.values, head.images));
}

void MaskInputs::requireAnchors(const Caller& caller, int anchors) const
{
    if (head.anchors != anchors)
        caller.fail(Error::StsUnmatchedSizes,
                    cv::format("the head has %d anchors, but the detections came from one with %d",
                               head.anchors, anchors));
}

MasksPlan::MasksPlan(const Call& call, const BlobView& prototypes, const BlobView& head, int image,
                     const Detection* detections, int slots, const BlobTransform& transform,
                     const DetectionParams& param)
    : call_(call)
{
    const MaskInputs given(call, prototypes, head, param);
    Cells& cells = job_.prototypes = given.prototypes;
    job_.head = given.head;
    if (image < 0 || image >= cells.images || slots < 0)
        call.fail(Error::StsOutOfRange, cv::format("%d masks of image %d are wanted; the first may "
                                                   "not be negative, and there are %d images",
                                                   slots, image, cells.images));
    if (detections == nullptr || !isAligned(detections, 0, alignof(Detection)))
        call.fail(Error::StsNullPtr, "the detections' pointer is null or misaligned");
    inputs_[0] = checkedMemory(call, prototypes);
    inputs_[1] = checkedMemory(call, head);
    inputs_[2] = {detections, slots * sizeof(Detection)};
    cells.data += image * cells.imageStep;
    job_.head.data += image * job_.head.imageStep;
    job_.detections = reinterpret_cast<const uint8_t*>(detections);
    job_.slots = slots;
    job_.image = backProjection(call, transform, cells, false);
    checkStackedSize(call, job_.image.dst, slots);
}

void MasksPlan::run(const ImageBuffer& masks) const
{
    if (job_.slots == 0)
        return;
    const MemorySpan rows = checkedRows(call_, masks, size(), CV_8UC1);
    for (const MemorySpan& input : inputs_)
        requireApart(call_, rows, input);
    MasksJob job = job_;
    job.image.dst.data = static_cast<uint8_t*>(masks.data);
    job.image.dst.step = rows.step;
    call_.check(launchMasks(job, call_.stream()));
}

} // namespace cv::warpcv::detail

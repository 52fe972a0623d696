// SPDX-License-Identifier: Apache-2.0
#include "inference/blob/region_plan.hpp"

#include "inference/blob/checks.hpp"
#include "inference/blob/formats.hpp"
#include "inference/blob/job.hpp"
#include "inference/blob/kernels/region_geometry.hpp"
#include "inference/blob/plan.hpp"
#include "inference/blob/regions.hpp"
#include "inference/blob/tiling.hpp"
#include "runtime/overrides.hpp"

#include <algorithm>
#include <cmath>

namespace cv::warpcv::detail {
namespace {

size_t stepOf(const DeviceRegions& list)
{
    return list.step != 0 ? list.step : list.kind * sizeof(float);
}

void checkDeviceList(const Caller& caller, const DeviceRegions& list)
{
    if (list.data == nullptr && list.capacity != 0)
        caller.fail(Error::StsNullPtr, "the regions' data is null");
    const size_t bytes = list.kind * sizeof(float);
    if (stepOf(list) < bytes || !checkedSize(list.capacity, stepOf(list)))
        caller.fail(Error::BadStep,
                    cv::format("the regions' step is %zu bytes; it must be 0, or at least %zu",
                               list.step, bytes));
    if (!isAligned(list.data, list.step, 4) || !isAligned(list.count, 0, 4) ||
        !isAligned(list.transforms, 0, 4))
        caller.fail(Error::BadAlign, "the regions' pointers and step must be multiples of 4");
}

void checkListIsApart(const Caller& caller, const DeviceRegions& list, const MemorySpan& blob,
                      const ImageView& image)
{
    const size_t slots = list.capacity;
    const MemorySpan numbers{list.data, (slots - 1) * stepOf(list) + list.kind * sizeof(float)};
    const MemorySpan count{list.count, list.count != nullptr ? sizeof(int) : 0};
    const MemorySpan transforms{list.transforms,
                                list.transforms != nullptr ? slots * sizeof(BlobTransform) : 0};
    bool overlaps = mayOverlap(blob, transforms);
    for (const MemorySpan& read : {numbers, count})
        overlaps = overlaps || mayOverlap(read, blob) || mayOverlap(read, transforms);
    for (int plane = 0; plane < planeCount(image); ++plane)
        overlaps = overlaps || mayOverlap(planeOf(image, plane), transforms);
    if (overlaps)
        caller.fail(Error::StsInplaceNotSupported,
                    "the blob or the transforms overlap another argument; each needs memory of its "
                    "own");
}

} // namespace

RegionPlan::RegionPlan(const Call& call, const ImageView& image, const Regions& regions,
                       const Image2BlobParams& param)
    : call_(call), image_(image), regions_(regions), param_(param)
{
    checkImages(call, &image, 1);
    const int channels = sourceFormat(image).channels;
    checkParams(call, param, channels);
    const DeviceRegions& list = regions.list();
    if (list.kind != REGION_BOX && list.kind != REGION_AFFINE && list.kind != REGION_PERSPECTIVE)
        call.fail(Error::StsBadFlag,
                  cv::format("the regions' kind is %d; it must be a RegionKind", list.kind));
    if (list.capacity < 0)
        call.fail(Error::StsOutOfRange,
                  cv::format("the regions' capacity is %d; it may not be negative", list.capacity));
    checkBorderMode(call, param.borderMode);
    interpolation_ = list.kind == REGION_BOX ? checkedInterpolation(call, param.interpolation)
                                             : checkedWarpInterpolation(call, param.interpolation);
    fitting_ = regionFitting(call, param, image);
    if (regions.onDevice())
        checkDeviceList(call, list);
    else
        hostRegionTransforms(call, image, regions, param);
    shape_ = blobShape(call, param, list.capacity, channels, fitting_.canvas, param.datalayout);
}

void RegionPlan::run(const TensorView& output) const
{
    checkOutput(call_, shape_, output, &image_, 1);
    const int kind = regions_.list().kind;
    const bool onDevice = regions_.onDevice();
    if (onDevice)
        checkListIsApart(call_, regions_.list(), memorySpanOf(shape_, output), image_);
    else if (kind == REGION_BOX && runAsViews(output))
        return;

    RegionLaunch launch{job(output), matrixShape(shape_.size), call_.stream()};
    const int maxPerLaunch = onDevice ? kMaxGridRows : device::kRegionNumbersPerLaunch / kind;
    if (kind == REGION_BOX)
        launch.shape = planBoxes(launch.job.resample, {image_.cols, image_.rows},
                                 std::min(maxPerLaunch, shape_.count), deviceFacts());
    for (int done = 0, count = 0; done < shape_.count; done += count) {
        count = std::min(maxPerLaunch, shape_.count - done);
        if (!onDevice)
            std::copy_n(regions_.numbers().data() + static_cast<size_t>(done) * kind, count * kind,
                        launch.job.numbers);
        launch.job.firstSlot = done;
        launch.job.resample.output.data = output.data + done * output.imageStep;
        launch.shape.grid.z = count;
        call_.check(param_.lastStep ? param_.lastStep->launch(launch) : launchRegionBlob(launch));
    }
}

/// Boxes that all lie inside an interleaved image can run as a batch of views, on the faster
/// whole-image kernels. Returns false, having queued nothing, if these cannot.
bool RegionPlan::runAsViews(const TensorView& output) const
{
    if (isYuv(image_.format) || overrides().genericKernels)
        return false;
    const size_t pixelBytes = sourceFormat(image_).pixelBytes;
    std::vector<ImageView> views(shape_.count, image_);
    const double* box = regions_.numbers().data();
    for (ImageView& view : views) {
        const device::Cut cut = device::cutOf(box, {image_.cols, image_.rows}, fitting_);
        if (!cut.isValid() || cut.x < 0 || cut.y < 0 || cut.size.width > image_.cols - cut.x ||
            cut.size.height > image_.rows - cut.y)
            return false;
        view.data[0] =
            static_cast<const uint8_t*>(image_.data[0]) + cut.y * view.step[0] + cut.x * pixelBytes;
        view.cols = cut.size.width;
        view.rows = cut.size.height;
        box += REGION_BOX;
    }
    BlobPlan(call_, views.data(), views.size(), param_, param_.datalayout).run(output);
    return true;
}

device::RegionJob RegionPlan::job(const TensorView& output) const
{
    const DeviceRegions& list = regions_.list();
    device::RegionJob job{};
    job.resample = resampleJob(param_, sourceFormat(image_), interpolation_, shape_, output);
    job.source = planarSource(image_);
    job.fitting = fitting_;
    job.outside = outsideOf(param_, job.resample);
    job.list = {reinterpret_cast<const uint8_t*>(list.data), stepOf(list),
                reinterpret_cast<const uint8_t*>(list.count),
                reinterpret_cast<uint8_t*>(list.transforms)};
    job.numbersPerRegion = list.kind;
    job.mapsToImage = (param_.interpolation & WARP_INVERSE_MAP) != 0;
    return job;
}

} // namespace cv::warpcv::detail

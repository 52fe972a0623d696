// SPDX-License-Identifier: Apache-2.0
#include "inference/blob/affine_plan.hpp"

#include "inference/blob/checks.hpp"
#include "inference/blob/formats.hpp"
#include "inference/blob/geometry.hpp"
#include "inference/blob/job.hpp"
#include "inference/blob/tiling.hpp"
#include "runtime/overrides.hpp"

#include <algorithm>

namespace cv::warpcv::detail {
namespace {

void checkWarp(const Caller& caller, const AffineWarp& warp, size_t index)
{
    // This limit keeps every sampling position a finite float.
    constexpr double kLargest = 1e25;
    if (!std::all_of(std::begin(warp.inverse.val), std::end(warp.inverse.val),
                     [](double value) { return std::abs(value) <= kLargest; }))
        caller.fail(
            Error::StsOutOfRange,
            cv::format("the matrix of warp %zu must be finite, and within %g", index, kLargest));
    if (warp.supersampling < 1 || warp.supersampling > device::kMaxSupersampling)
        caller.fail(Error::StsOutOfRange,
                    cv::format("the supersampling of warp %zu is %d; it must be from 1 to %d",
                               index, warp.supersampling, device::kMaxSupersampling));
}

} // namespace

AffinePlan::AffinePlan(const Call& call, const ImageView* images, const AffineWarp* warps,
                       size_t count, const Image2BlobParams& param)
    : call_(call), images_(images), warps_(warps), param_(param)
{
    checkImages(call, images, count);
    const int channels = sourceFormat(images[0]).channels;
    checkParams(call, param, channels);
    checkBorderMode(call, param.borderMode);
    interpolation_ = checkedWarpInterpolation(call, param.interpolation);
    if (warps == nullptr)
        call.fail(Error::StsNullPtr, "warps is null");
    for (size_t i = 0; i < count; ++i)
        checkWarp(call, warps[i], i);
    if (param.size == Size())
        call.fail(Error::StsBadSize, "size is empty; warps need one that is given");
    const Image2BlobParams stretched(Scalar::all(1), param.size);
    shape_ = blobShape(call, param, count, channels, fittingFor(call, stretched, images, 1).canvas,
                       param.datalayout);
}

void AffinePlan::run(const TensorView& output) const
{
    checkOutput(call_, shape_, output, images_, shape_.count);
    AffineLaunch launch{job(output), matrixShape(shape_.size), call_.stream()};
    for (int done = 0, count = 0; done < shape_.count; done += count) {
        count = std::min(device::kAffineImagesPerLaunch, shape_.count - done);
        for (int i = 0; i < count; ++i) {
            const device::PlanarSource source = planarSource(images_[done + i]);
            const AffineWarp& warp = warps_[done + i];
            device::AffineImage& image = launch.job.images[i];
            image = {source.data, source.step, source.chroma, source.cols, source.rows, {}};
            std::copy_n(warp.inverse.val, std::size(image.toImage), image.toImage);
            launch.job.supersampling[i] = static_cast<uint8_t>(warp.supersampling);
        }
        launch.job.resample.output.data = output.data + done * output.imageStep;
        launch.shape.grid.z = count;
        call_.check(param_.lastStep ? param_.lastStep->launch(launch) : launchAffineBlob(launch));
    }
}

device::AffineJob AffinePlan::job(const TensorView& output) const
{
    const device::SourceFormat format = sourceFormat(images_[0]);
    const bool bytes = format.depth == DEPTH_8U;
    device::AffineJob job{};
    job.resample = resampleJob(param_, format, interpolation_, shape_, output);
    job.outside = outsideOf(param_, job.resample);
    if (std::exchange(job.resample.rounds, false))
        job.highest = bytes ? UINT8_MAX : UINT16_MAX;
    job.readsByWords = bytes && images_[0].format == PIXEL_C3 && shape_.channels == 3 &&
                       interpolation_ == device::Interpolation::Linear &&
                       !overrides().genericKernels;
    return job;
}

} // namespace cv::warpcv::detail

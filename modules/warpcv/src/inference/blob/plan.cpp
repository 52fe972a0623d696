// SPDX-License-Identifier: Apache-2.0
// Chooses the family of kernels for a batch of whole images, and splits the batch into launches.
#include "inference/blob/plan.hpp"

#include "inference/blob/checks.hpp"
#include "inference/blob/formats.hpp"
#include "inference/blob/geometry.hpp"
#include "inference/blob/job.hpp"
#include "inference/blob/tiling.hpp"
#include "runtime/depths.hpp"
#include "runtime/overrides.hpp"

#include <algorithm>
#include <cmath>

namespace cv::warpcv::detail {
namespace {

/// False for the rare sizes and values that the tuned 8-bit samplers cannot take.
bool suitsByteBlend(const BlobLaunch& batch)
{
    // Outside this range, scaling by kByteUnit would overflow or lose bits.
    const auto scalable = [](float value) {
        return value == 0 || (std::abs(value) > 0x1p-100F && std::abs(value) < 0x1p100F);
    };
    const auto addressable = [](const device::PlanarSource& source) {
        return source.cols > 1 && (source.step | source.chroma.step) <= UINT32_MAX;
    };
    const device::TensorArgs& output = batch.job.output;
    return std::all_of(output.mean, output.mean + output.channels, scalable) &&
           std::all_of(output.scale, output.scale + output.channels, scalable) &&
           std::all_of(batch.sources, batch.sources + batch.count, addressable);
}

void scaleByByteUnit(device::TensorArgs& output)
{
    for (int c = 0; c < output.channels; ++c) {
        output.mean[c] *= device::kByteUnit;
        output.scale[c] /= device::kByteUnit;
    }
}

Kernels twoTapKernels(const BlobLaunch& batch)
{
    const device::SourceFormat& format = batch.job.format;
    const int channels = batch.job.output.channels;
    const bool tuned = format.channels != 2 && !format.hasMoreBands && !overrides().genericKernels;
    const bool makesGray = channels == 1 && format.channels > 1;
    const bool bytes = format.depth == DEPTH_8U;
    if (makesGray || ((bytes || format.depth == DEPTH_16U) && !batch.job.rounds))
        return Kernels::General;
    if (format.yuv.tenBits)
        return Kernels::P010;
    if (tuned && bytes && suitsByteBlend(batch))
        return format.isYuv() ? Kernels::Yuv : Kernels::Bytes;
    if (format.isYuv() || channels > format.channels)
        return Kernels::General;
    return tuned && format.depth == DEPTH_32F ? Kernels::Floats : Kernels::Elements;
}

bool anyVerticalPassFirst(const BlobLaunch& batch)
{
    const auto downFirst = [](const device::PlanarSource& source) {
        return device::verticalPassComesFirst(source.cols - source.width,
                                              source.rows - source.height);
    };
    return batch.job.pillow13PassOrder &&
           std::any_of(batch.sources, batch.sources + batch.count, downFirst);
}

Kernels kernelsFor(const BlobLaunch& batch, bool hasLastStep)
{
    const device::ResampleJob& job = batch.job;
    const bool bytes = job.format.depth == DEPTH_8U && job.rounds;
    const int channels = job.output.channels;
    if (hasLastStep && !(bytes && job.format.channels == 3 && channels == 3))
        return Kernels::General;
    if (job.interpolation <= device::Interpolation::Linear) {
        const Kernels kernels = twoTapKernels(batch);
        return hasLastStep && kernels == Kernels::Elements ? Kernels::General : kernels;
    }
    const bool tuned = device::isPillow(job.interpolation) && bytes && !job.format.hasMoreBands &&
                       !anyVerticalPassFirst(batch) &&
                       (channels == 3 || (channels == 1 && !job.format.isYuv()));
    return tuned && !overrides().genericKernels ? Kernels::Antialias : Kernels::General;
}

int imagesPerLaunch(const BlobLaunch& batch, bool hasLastStep)
{
    if (hasLastStep)
        return kImagesPerLaunchWithLastStep;
    const bool planar = batch.kernels == Kernels::General || batch.job.format.isYuv();
    return planar ? kPlanarImagesPerLaunch : kImagesPerLaunch;
}

void planGeneralBatch(BlobLaunch& batch, int perLaunch)
{
    const Point2d scales = maxScalesOf(batch);
    batch.shape = planGeneralTiles(batch.job, std::min(batch.count, perLaunch), scales,
                                   std::max(scales.x, scales.y), deviceFacts());
}

} // namespace

BlobPlan::BlobPlan(const Call& call, const ImageView* images, size_t count,
                   const Image2BlobParams& param, int dataLayout)
    : call_(call), images_(images), param_(param)
{
    checkImages(call, images, count, CV_CN_MAX);
    format_ = sourceFormat(images[0]);
    checkParams(call, param, format_.channels);
    interpolation_ = checkedInterpolation(call, param.interpolation);
    const device::Fitting fitting = fittingFor(call, param, images, count);
    shape_ = blobShape(call, param, count, format_.channels, fitting.canvas, dataLayout);

    sources_.allocate(count);
    device::Placement place{};
    for (size_t i = 0; i < count; ++i) {
        const ImageView& image = images[i];
        if (i == 0 || image.cols != images[i - 1].cols || image.rows != images[i - 1].rows)
            place = placeImage(call, fitting, image);
        setPlacement(sources_[i] = planarSource(image), place);
    }
}

void BlobPlan::run(const TensorView& output) const
{
    checkOutput(call_, shape_, output, images_, shape_.count);
    if (!format_.hasMoreBands)
        return queue(resampleJob(param_, format_, interpolation_, shape_, output), 0);
    for (int first = 0; first < shape_.channels; first += device::kMaxChannels)
        queue(bandsJob(param_, format_, interpolation_, shape_, output, first),
              size_t{1} * first * elementBytes(format_.depth));
}

void BlobPlan::queue(const device::ResampleJob& job, size_t sourceOffset) const
{
    const bool hasLastStep = param_.lastStep != nullptr;
    std::vector<device::PlanarSource> shifted;
    for (int i = 0; sourceOffset != 0 && i < shape_.count; ++i)
        shifted.emplace_back(sources_[i]).data += sourceOffset;
    const device::PlanarSource* sources = shifted.empty() ? sources_.data() : shifted.data();
    BlobLaunch launch{};
    launch.job = job;
    launch.sources = sources;
    launch.count = shape_.count;
    launch.stream = call_.stream();
    launch.kernels = kernelsFor(launch, hasLastStep);
    if (launch.kernels == Kernels::Antialias && !planAntialiasTiles(launch, deviceFacts()))
        launch.kernels = Kernels::General;
    if (launch.kernels == Kernels::General)
        planGeneralBatch(launch, imagesPerLaunch(launch, hasLastStep));
    if (launch.kernels == Kernels::Bytes || launch.kernels == Kernels::Yuv)
        scaleByByteUnit(launch.job.output);

    const int maxPerLaunch = imagesPerLaunch(launch, hasLastStep);
    for (int done = 0; done < shape_.count; done += launch.count) {
        launch.sources = sources + done;
        launch.count = std::min(maxPerLaunch, shape_.count - done);
        launch.job.output.data = job.output.data + done * job.output.imageStep;
        if (launch.kernels < Kernels::Antialias)
            planTiles(launch, param_.blockSize,
                      !hasLastStep && !format_.isYuv() && !format_.hasMoreBands, deviceFacts());
        launch.shape.grid.z = launch.count;
        call_.check(launchKernel(launch));
    }
}

cudaError_t BlobPlan::launchKernel(const BlobLaunch& launch) const
{
    if (param_.lastStep)
        return param_.lastStep->launch(launch);
    switch (launch.kernels) {
    case Kernels::Bytes:
        return launchByteBlob(launch);
    case Kernels::Floats:
        return launchFloatBlob(launch);
    case Kernels::Elements:
        return launchElementBlob(launch);
    case Kernels::Yuv:
        return launchYuvBlob(launch);
    case Kernels::P010:
        return launchP010Blob(launch);
    case Kernels::Antialias:
        return launchAntialiasedBlob(launch);
    default:
        return launchGeneralBlob(launch);
    }
}

} // namespace cv::warpcv::detail

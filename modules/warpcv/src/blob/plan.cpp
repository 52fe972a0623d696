// SPDX-License-Identifier: Apache-2.0
#include "blob/plan.hpp"

#include "blob/checks.hpp"
#include "blob/geometry.hpp"
#include "blob/tiling.hpp"
#include "runtime/depths.hpp"
#include "runtime/overrides.hpp"
#include "runtime/region.hpp"

#include <algorithm>

namespace cv::warpcv::detail {
namespace {

/// The value as a pixel of the source would hold it, since dnn pads before it converts.
float borderInSource(double value, int depth)
{
    if (depth == DEPTH_8U)
        return saturate_cast<uchar>(std::clamp(value, 0.0, 255.0));
    if (depth == DEPTH_16U)
        return saturate_cast<ushort>(std::clamp(value, 0.0, 65535.0));
    return static_cast<float>(value);
}

Region regionOf(const BlobShape& shape, const TensorView& tensor)
{
    const Region plane{tensor.data, shape.rowBytes(), static_cast<size_t>(shape.size.height),
                       tensor.rowStep};
    if (shape.count == 1 && shape.planes() == 1)
        return plane;
    const size_t lastPlane =
        (shape.count - 1) * tensor.imageStep + (shape.planes() - 1) * tensor.planeStep;
    return {tensor.data, lastPlane + (plane.end() - plane.begin())};
}

} // namespace

BlobPlan::BlobPlan(const Call& call, const ImageView* images, size_t count,
                   const Image2BlobParams& param, int dataLayout)
    : call_(call), param_(param)
{
    checkImages(call, images, count);
    const ImageView& first = images[0];
    checkParams(call, param, first.format);

    format_ = {first.depth, first.format, elementBytes(first.depth) * first.format,
               param.interpolation == INTER_NEAREST};
    shape_ = {static_cast<int>(count), param.dchannels != 0 ? param.dchannels : format_.channels,
              resolveBlobSize(call, param.size, {first.cols, first.rows}), param.ddepth,
              isInterleaved(call, dataLayout)};
    if (!checkedSize(count, shape_.imageBytes()))
        call.fail(Error::StsOutOfRange,
                  cv::format("the size of a blob of %zu images of %dx%d overflows", count,
                             shape_.size.width, shape_.size.height));

    sources_.allocate(count);
    Placement place{};
    for (size_t i = 0; i < count; ++i) {
        const ImageView& image = images[i];
        if (i == 0 || image.cols != images[i - 1].cols || image.rows != images[i - 1].rows)
            place = placeImage(call, {image.cols, image.rows}, shape_.size, param.paddingmode);
        device::ResampleSource& source = sources_[i];
        source.data = static_cast<const uint8_t*>(image.data[0]);
        source.step =
            image.rows > 1 ? image.step[0] : static_cast<size_t>(image.cols) * format_.pixelBytes;
        source.scaleX = place.scaleX;
        source.scaleY = place.scaleY;
        source.cols = image.cols;
        source.rows = image.rows;
        source.left = place.resized.x;
        source.top = place.resized.y;
        source.width = place.resized.width;
        source.height = place.resized.height;
    }
}

void BlobPlan::run(const TensorView& output) const
{
    checkOutput(output);
    BlobLaunch launch{};
    launch.job.output = tensorArgs(output);
    launch.job.format = format_;
    launch.stream = call_.stream();
    for (int done = 0; done < shape_.count; done += launch.count) {
        launch.sources = sources_.data() + done;
        launch.count = std::min(kImagesPerLaunch, shape_.count - done);
        launch.job.output.data = output.data + done * output.imageStep;
        planTiles(launch, param_.blockSize);
        call_.check(launchBestKernel(launch));
    }
}

void BlobPlan::checkOutput(const TensorView& output) const
{
    const int element = elementBytes(shape_.depth);
    if (!isAligned(output.data, output.imageStep | output.planeStep | output.rowStep, element))
        call_.fail(Error::BadAlign,
                   cv::format("the output's pointer and steps must be aligned to its %d-byte "
                              "elements",
                              element));
    const Region written = regionOf(shape_, output);
    for (int i = 0; i < shape_.count; ++i) {
        const device::ResampleSource& source = sources_[i];
        const Region read{source.data, static_cast<size_t>(source.cols) * format_.pixelBytes,
                          static_cast<size_t>(source.rows), source.step};
        if (mayOverlap(read, written))
            call_.fail(Error::StsInplaceNotSupported,
                       cv::format("the output overlaps image %d; it needs memory of its own", i));
    }
}

device::TensorArgs BlobPlan::tensorArgs(const TensorView& output) const
{
    const int element = elementBytes(shape_.depth);
    device::TensorArgs args{};
    args.imageStep = output.imageStep;
    args.rowStep = output.rowStep;
    args.pixelStep = shape_.interleaved ? element * shape_.channels : element;
    args.width = shape_.size.width;
    args.height = shape_.size.height;
    args.channels = shape_.channels;
    args.depth = shape_.depth;
    args.interleaved = shape_.interleaved;
    args.swapRB = param_.swapRB && shape_.channels >= 3;
    args.quantScale = shape_.depth == DEPTH_8S ? static_cast<float>(param_.quantScale) : 1.F;

    for (int c = 0; c < shape_.channels; ++c) {
        const int target = args.swapRB && c % 2 == 0 ? 2 - c : c;
        args.channelOffset[c] = target * (shape_.interleaved ? element : output.planeStep);
        args.mean[c] = static_cast<float>(param_.mean[target]);
        args.scale[c] = static_cast<float>(param_.scalefactor[target]);
        args.border[c] =
            (borderInSource(param_.borderValue[c], format_.depth) - args.mean[c]) * args.scale[c];
    }
    return args;
}

cudaError_t BlobPlan::launchBestKernel(const BlobLaunch& launch) const
{
    if (format_.channels != 2 && !overrides().genericKernels) {
        if (format_.depth == DEPTH_32F)
            return launchFloatBlob(launch);
        if (format_.depth == DEPTH_8U && suitsByteKernels(launch))
            return launchByteBlob(launch);
    }
    return launchGenericBlob(launch);
}

} // namespace cv::warpcv::detail

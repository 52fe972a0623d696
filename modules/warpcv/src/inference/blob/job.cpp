// SPDX-License-Identifier: Apache-2.0
#include "inference/blob/job.hpp"

#include "inference/blob/checks.hpp"
#include "inference/blob/formats.hpp"
#include "runtime/depths.hpp"
#include "runtime/scalar_checks.hpp"

#include <algorithm>
#include <cfloat>

namespace cv::warpcv::detail {
namespace {

bool isInteger(int depth)
{
    return depth == DEPTH_8U || depth == DEPTH_16U;
}

/// The blob channel that receives channel `c` of the image.
int targetOf(const device::TensorArgs& output, int c)
{
    return output.swapRB && c % 2 == 0 ? 2 - c : c;
}

/// In the blob's channel order.
struct Normalisation {
    Scalar mean, scale;
};

device::TensorArgs tensorArgs(const Image2BlobParams& param, const Normalisation& values,
                              const BlobShape& shape, const TensorView& output)
{
    const int element = elementBytes(shape.depth);
    device::TensorArgs args{};
    args.data = output.data;
    args.imageStep = output.imageStep;
    args.rowStep = output.rowStep;
    args.pixelStep = shape.interleaved ? element * shape.channels : element;
    args.width = shape.size.width;
    args.height = shape.size.height;
    args.channels = shape.channels;
    args.depth = shape.depth;
    args.interleaved = shape.interleaved;
    args.swapRB = param.swapRB && shape.channels >= 3;
    args.quantScale = shape.depth == DEPTH_8S ? static_cast<float>(param.quantScale) : 1.F;
    for (int c = 0; c < shape.channels; ++c) {
        const int target = targetOf(args, c);
        args.channelOffset[c] = target * (shape.interleaved ? element : output.planeStep);
        args.mean[c] = static_cast<float>(values.mean[target]);
        args.scale[c] = static_cast<float>(values.scale[target]);
    }
    return args;
}

device::ResampleJob jobWith(const Image2BlobParams& param, const Normalisation& values,
                            const device::SourceFormat& format, device::Interpolation interpolation,
                            const BlobShape& shape, const TensorView& output)
{
    device::ResampleJob job{tensorArgs(param, values, shape, output),
                            format,
                            {},
                            interpolation,
                            param.roundResized && isInteger(format.depth),
                            param.pillow13PassOrder};
    job.format.nearest = interpolation == device::Interpolation::Nearest;
    device::TensorArgs& args = job.output;
    for (int c = 0; c < shape.channels; ++c) {
        args.border[c] = param.padAfterNormalize
                             ? static_cast<float>(param.borderValue[targetOf(args, c)])
                             : (borderInSource(param, job, c) - args.mean[c]) * args.scale[c];
    }
    return job;
}

} // namespace

BlobShape blobShape(const Caller& caller, const Image2BlobParams& param, size_t count,
                    int imageChannels, device::Extent size, int dataLayout)
{
    const BlobShape shape{static_cast<int>(count), blobChannels(param, imageChannels),
                          Size(size.width, size.height), param.ddepth,
                          isInterleaved(caller, dataLayout)};
    requireCountableBytes(caller, shape);
    return shape;
}

void checkOutput(const Caller& caller, const BlobShape& shape, const TensorView& output,
                 const ImageView* images, size_t count)
{
    checkAlignment(caller, shape, output);
    const MemorySpan written = memorySpanOf(shape, output);
    const int planes = planeCount(images[0]);
    for (size_t i = 0; i < count; ++i) {
        for (int plane = 0; plane < planes; ++plane) {
            if (mayOverlap(planeOf(images[i], plane), written))
                caller.fail(
                    Error::StsInplaceNotSupported,
                    cv::format("the output overlaps image %zu; it needs memory of its own", i));
        }
    }
}

void setPlacement(device::ResampleSource& source, const device::Placement& place)
{
    source.scaleX = place.scaleX;
    source.scaleY = place.scaleY;
    source.left = place.left;
    source.top = place.top;
    source.width = place.width;
    source.height = place.height;
}

device::ResampleJob resampleJob(const Image2BlobParams& param, const device::SourceFormat& format,
                                device::Interpolation interpolation, const BlobShape& shape,
                                const TensorView& output)
{
    return jobWith(param, {spreadOneNumber(param.mean), spreadOneNumber(param.scalefactor)}, format,
                   interpolation, shape, output);
}

device::ResampleJob bandsJob(Image2BlobParams param, device::SourceFormat format,
                             device::Interpolation interpolation, BlobShape shape,
                             TensorView output, int first)
{
    const int bands = shape.channels;
    const int element = elementBytes(shape.depth);
    format.channels = shape.channels = std::min(bands - first, device::kMaxChannels);
    output.data += first * (shape.interleaved ? element : output.planeStep);
    param.swapRB = param.swapRB && first == 0;
    Normalisation values{spreadOneNumber(param.mean), spreadOneNumber(param.scalefactor)};
    if (!param.bandMean.empty())
        std::copy_n(param.bandMean.begin() + first, shape.channels, values.mean.val);
    if (!param.bandScale.empty())
        std::copy_n(param.bandScale.begin() + first, shape.channels, values.scale.val);
    device::ResampleJob job = jobWith(param, values, format, interpolation, shape, output);
    job.output.pixelStep = shape.interleaved ? element * bands : element;
    return job;
}

float borderInSource(const Image2BlobParams& param, const device::ResampleJob& job, int c)
{
    const device::TensorArgs& output = job.output;
    double value = param.borderValue[c];
    if (param.padAfterNormalize) {
        const double padding = param.borderValue[targetOf(output, c)];
        value = output.mean[c] + (output.scale[c] != 0 ? padding / output.scale[c] : 0);
    }
    if (!isInteger(job.format.depth))
        return static_cast<float>(std::clamp<double>(value, -FLT_MAX, FLT_MAX));
    const double highest = job.format.depth == DEPTH_8U ? UINT8_MAX : UINT16_MAX;
    return static_cast<float>(cvRound(std::clamp(value, 0.0, highest)));
}

device::Outside outsideOf(const Image2BlobParams& param, const device::ResampleJob& job)
{
    device::Outside outside{static_cast<device::Border>(param.borderMode), {}};
    for (int c = 0; c < job.output.channels; ++c)
        outside.value[c] = borderInSource(param, job, c);
    return outside;
}

} // namespace cv::warpcv::detail

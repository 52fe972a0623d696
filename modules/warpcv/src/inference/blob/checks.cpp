// SPDX-License-Identifier: Apache-2.0
#include "inference/blob/checks.hpp"

#include "inference/blob/blob_launch.hpp"
#include "inference/blob/formats.hpp"
#include "runtime/depths.hpp"
#include "runtime/memory_span.hpp"
#include "runtime/scalar_checks.hpp"

#include <cfloat>
#include <climits>
#include <cmath>

namespace cv::warpcv::detail {
namespace {

std::string typeName(const ImageView& image)
{
    constexpr const char* kYuvNames[] = {"NV12", "NV21", "P010", "I420", "YUY2", "UYVY"};
    if (isYuv(image.format))
        return cv::format("%s (matrix %d, range %d)", kYuvNames[image.format - PIXEL_NV12],
                          image.matrix, image.range);
    return cv::format("%sC%d", depthToString(image.depth), image.format);
}

bool isSupportedType(const ImageView& image, int maxChannels)
{
    if (isYuv(image.format))
        return image.matrix >= YUV_BT601 && image.matrix <= YUV_BT2020 &&
               (image.range == YUV_LIMITED || image.range == YUV_FULL);
    const int depth = image.depth;
    return (depth == DEPTH_8U || depth == DEPTH_16U || depth == DEPTH_16F || depth == DEPTH_32F) &&
           image.format >= PIXEL_C1 && image.format <= maxChannels;
}

bool haveOneType(const ImageView& a, const ImageView& b)
{
    return a.format == b.format &&
           (isYuv(a.format) ? a.matrix == b.matrix && a.range == b.range : a.depth == b.depth);
}

void checkPlane(const Caller& caller, const ImageView& image, size_t index, int plane)
{
    const auto name = [=] {
        return plane == 0 ? cv::format("image %zu", index)
                          : cv::format("plane %d of image %zu", plane, index);
    };
    const auto [data, rowBytes, rows, step] = planeOf(image, plane);
    if (data == nullptr)
        caller.fail(Error::StsNullPtr, name() + " is null");
    if (step < rowBytes)
        caller.fail(Error::BadStep,
                    cv::format("%s has a step of %zu bytes, shorter than its rows of %zu",
                               name().c_str(), step, rowBytes));
    if (!isAligned(data, step, sampleBytes(image)))
        caller.fail(Error::BadAlign,
                    cv::format("the pointer and step of %s must be aligned to its %d-byte elements",
                               name().c_str(), sampleBytes(image)));
    if (!checkedSize(rows - 1, step, rowBytes))
        caller.fail(Error::StsOutOfRange,
                    cv::format("the size of %s overflows: %zu rows, %zu bytes apart",
                               name().c_str(), rows, step));
}

void checkMemory(const Caller& caller, const ImageView& image, size_t index)
{
    const int planes = planeCount(image);
    for (int plane = 0; plane < planes; ++plane)
        checkPlane(caller, image, index, plane);
    if (planes == 3 && planeOf(image, 1).step != planeOf(image, 2).step)
        caller.fail(Error::BadStep,
                    cv::format("the U and V planes of image %zu must have the same step", index));
    if (planes == 1 && isYuv(image.format) && image.cols % 2 != 0)
        caller.fail(Error::StsBadSize,
                    cv::format("image %zu is %d pixels wide; YUY2 and UYVY must have an even width",
                               index, image.cols));
}

void checkChannels(const Caller& caller, const Image2BlobParams& param, int imageChannels)
{
    const int channels = blobChannels(param, imageChannels);
    if (channels != imageChannels && (imageChannels == 2 || imageChannels > device::kMaxChannels ||
                                      (channels != 1 && channels != 3)))
        caller.fail(Error::BadNumChannels,
                    cv::format("dchannels is %d for images of %d channels; it must be 0, the "
                               "images' count, or 1 or 3 for grey, BGR and BGRA",
                               param.dchannels, imageChannels));
    const int lastStepChannels = param.lastStep ? param.lastStep->channels() : 0;
    if (lastStepChannels != 0 && lastStepChannels != channels)
        caller.fail(Error::BadNumChannels,
                    cv::format("the last step takes %d channels, and the blob has %d",
                               lastStepChannels, channels));
}

bool isFiniteFloat(double value)
{
    return std::abs(value) <= FLT_MAX;
}

void checkFinite(const Caller& caller, const char* name, const Scalar& values, int channels)
{
    for (int c = 0; c < channels; ++c) {
        if (!isFiniteFloat(values[c]))
            caller.fail(Error::StsOutOfRange,
                        cv::format("%s[%d] is %g; it must be a finite float", name, c, values[c]));
    }
}

/// `values` stands in for an empty `list`, and must then be one number.
void checkBands(const Caller& caller, const char* name, const std::vector<double>& list,
                const char* standIn, const Scalar& values, int channels)
{
    const bool hasBands = channels > device::kMaxChannels;
    if (!list.empty() && (!hasBands || list.size() != static_cast<size_t>(channels)))
        caller.fail(
            Error::StsUnmatchedSizes,
            cv::format("%s has %zu values for %d channels; it must be empty, or have one for "
                       "each of over four",
                       name, list.size(), channels));
    for (const double value : list)
        requireWithin(caller, value, -FLT_MAX, FLT_MAX, name);
    if (hasBands && list.empty() && values != Scalar::all(values[0]))
        caller.fail(Error::StsBadArg,
                    cv::format("the images have %d channels, so %s must be one number for them all",
                               channels, standIn));
}

} // namespace

void checkImages(const Caller& caller, const ImageView* images, size_t count, int maxChannels)
{
    if (images == nullptr || count == 0)
        caller.fail(Error::StsBadArg, "the images are empty: noArray() or a null pointer");
    if (count > INT_MAX)
        caller.fail(Error::StsOutOfRange, cv::format("a batch of %zu images overflows", count));
    const ImageView& first = images[0];
    for (size_t i = 0; i < count; ++i) {
        const ImageView& image = images[i];
        if (image.data[0] == nullptr || image.cols <= 0 || image.rows <= 0)
            caller.fail(Error::StsBadSize, cv::format("image %zu is empty", i));
        if (i == 0 && !isSupportedType(image, maxChannels))
            caller.fail(Error::StsUnsupportedFormat,
                        cv::format("image 0 has type %s; it must be 8U, 16U, 16F or 32F, with 1 to "
                                   "%d channels, or YUV with a YuvMatrix and a YuvRange",
                                   typeName(image).c_str(), maxChannels));
        if (!haveOneType(image, first))
            caller.fail(Error::StsUnmatchedFormats,
                        cv::format("image %zu has type %s and image 0 has %s; a batch must not mix "
                                   "types",
                                   i, typeName(image).c_str(), typeName(first).c_str()));
        checkMemory(caller, image, i);
    }
}

void checkParams(const Caller& caller, const Image2BlobParams& param, int imageChannels)
{
    if (elementBytes(param.ddepth) == 0)
        caller.fail(Error::StsUnsupportedFormat,
                    cv::format("ddepth is %d; it must be CV_32F, CV_16F, DEPTH_16BF, CV_8U, CV_8S "
                               "or CV_16U",
                               param.ddepth));
    checkChannels(caller, param, imageChannels);
    if (param.blockSize != Size() && param.blockSize.empty())
        caller.fail(Error::StsBadSize,
                    cv::format("blockSize is %dx%d; both sides must be positive, or both 0",
                               param.blockSize.width, param.blockSize.height));
    if (param.ddepth == DEPTH_8S &&
        !(param.quantScale >= FLT_MIN && isFiniteFloat(param.quantScale)))
        caller.fail(
            Error::StsOutOfRange,
            cv::format("quantScale is %g; it must be a positive, finite float", param.quantScale));
    const int channels = std::min(blobChannels(param, imageChannels), device::kMaxChannels);
    checkFinite(caller, "scalefactor", param.scalefactor, channels);
    checkFinite(caller, "mean", param.mean, channels);
    checkFinite(caller, "borderValue", param.borderValue, channels);
    checkBands(caller, "bandMean", param.bandMean, "mean", spreadOneNumber(param.mean),
               imageChannels);
    checkBands(caller, "bandScale", param.bandScale, "scalefactor",
               spreadOneNumber(param.scalefactor), imageChannels);
    checkBands(caller, "", {}, "borderValue", param.borderValue, imageChannels);
}

device::Interpolation checkedInterpolation(const Caller& caller, int flags)
{
    static_assert(INTER_NEAREST == 0 && INTER_LINEAR == 1 && INTER_CUBIC == 2 && INTER_AREA == 3);
    if (flags >= INTER_NEAREST && flags <= INTER_AREA)
        return static_cast<device::Interpolation>(flags);
    if (flags == (INTER_LINEAR | INTER_ANTIALIAS))
        return device::Interpolation::PillowLinear;
    if (flags == (INTER_CUBIC | INTER_ANTIALIAS))
        return device::Interpolation::PillowCubic;
    caller.fail(Error::StsBadFlag,
                cv::format("interpolation is %d; it must be INTER_NEAREST, INTER_LINEAR, "
                           "INTER_CUBIC or INTER_AREA, or INTER_ANTIALIAS with linear or cubic",
                           flags));
}

device::Interpolation checkedWarpInterpolation(const Caller& caller, int flags)
{
    const device::Interpolation interpolation =
        checkedInterpolation(caller, flags & ~WARP_INVERSE_MAP);
    if (device::isPillow(interpolation))
        caller.fail(Error::StsBadFlag,
                    "interpolation has INTER_ANTIALIAS, which only boxes and whole images take");
    return interpolation;
}

void checkBorderMode(const Caller& caller, int mode)
{
    if (mode < BORDER_CONSTANT || mode > BORDER_REFLECT_101)
        caller.fail(Error::StsBadFlag,
                    cv::format("borderMode is %d; it must be BORDER_CONSTANT, BORDER_REPLICATE, "
                               "BORDER_REFLECT, BORDER_WRAP or BORDER_REFLECT_101",
                               mode));
}

void requireNoLastStep(const Caller& caller, const Image2BlobParams& param)
{
    if (param.lastStep)
        caller.fail(Error::StsNotImplemented,
                    "the parameters have a last step, which this call does not take");
}

} // namespace cv::warpcv::detail

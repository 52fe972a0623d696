// SPDX-License-Identifier: Apache-2.0
#include "blob/checks.hpp"

#include "runtime/depths.hpp"
#include "runtime/region.hpp"

#include <cfloat>
#include <climits>
#include <cmath>

namespace cv::warpcv::detail {
namespace {

std::string typeName(const ImageView& image)
{
    const char* depth = depthToString(image.depth);
    return cv::format("%sC%d", depth, image.format);
}

bool isSupportedType(const ImageView& image)
{
    const int depth = image.depth;
    return (depth == DEPTH_8U || depth == DEPTH_16U || depth == DEPTH_16F || depth == DEPTH_32F) &&
           image.format >= PIXEL_C1 && image.format <= PIXEL_C4;
}

void checkMemory(const Caller& caller, const ImageView& image, size_t index)
{
    const size_t element = elementBytes(image.depth);
    const size_t rowBytes = element * image.format * image.cols;
    const size_t step = image.rows > 1 ? image.step[0] : rowBytes;
    if (step < rowBytes)
        caller.fail(Error::BadStep,
                    cv::format("image %zu has a step of %zu bytes, shorter than its rows of %zu",
                               index, step, rowBytes));
    if (!isAligned(image.data[0], step, element))
        caller.fail(Error::BadAlign,
                    cv::format("the pointer and step of image %zu must be aligned to its %zu-byte "
                               "elements",
                               index, element));
    if (!checkedSize(image.rows - 1, step, rowBytes))
        caller.fail(Error::StsOutOfRange,
                    cv::format("the size of image %zu overflows: %d rows, %zu bytes apart", index,
                               image.rows, step));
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

} // namespace

void checkImages(const Caller& caller, const ImageView* images, size_t count)
{
    if (images == nullptr || count == 0)
        caller.fail(Error::StsBadArg, "the batch is empty; it must have at least one image");
    if (count > INT_MAX)
        caller.fail(Error::StsOutOfRange, cv::format("a batch of %zu images overflows", count));
    const ImageView& first = images[0];
    for (size_t i = 0; i < count; ++i) {
        const ImageView& image = images[i];
        if (image.data[0] == nullptr || image.cols <= 0 || image.rows <= 0)
            caller.fail(Error::StsBadSize, cv::format("image %zu is empty", i));
        if (i == 0 && !isSupportedType(image))
            caller.fail(Error::StsUnsupportedFormat,
                        cv::format("image 0 has type %s; it must be 8U, 16U, 16F or 32F, with 1 to "
                                   "4 channels",
                                   typeName(image).c_str()));
        if (image.depth != first.depth || image.format != first.format)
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
    if (param.interpolation != INTER_LINEAR && param.interpolation != INTER_NEAREST)
        caller.fail(Error::StsBadFlag,
                    cv::format("interpolation is %d; it must be INTER_LINEAR or INTER_NEAREST",
                               param.interpolation));
    const bool dropsAlpha = imageChannels == 4 && param.dchannels == 3;
    if (param.dchannels != 0 && param.dchannels != imageChannels && !dropsAlpha)
        caller.fail(Error::BadNumChannels,
                    cv::format("dchannels is %d for images of %d channels; it must be 0, the "
                               "images' count, or 3 to drop a fourth",
                               param.dchannels, imageChannels));
    if (param.blockSize != Size() && param.blockSize.empty())
        caller.fail(Error::StsBadSize,
                    cv::format("blockSize is %dx%d; both sides must be positive, or both 0",
                               param.blockSize.width, param.blockSize.height));
    if (param.ddepth == DEPTH_8S &&
        !(param.quantScale >= FLT_MIN && isFiniteFloat(param.quantScale)))
        caller.fail(
            Error::StsOutOfRange,
            cv::format("quantScale is %g; it must be a positive, finite float", param.quantScale));
    const int channels = dropsAlpha ? 3 : imageChannels;
    checkFinite(caller, "scalefactor", param.scalefactor, channels);
    checkFinite(caller, "mean", param.mean, channels);
    checkFinite(caller, "borderValue", param.borderValue, channels);
}

} // namespace cv::warpcv::detail

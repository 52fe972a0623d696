// SPDX-License-Identifier: Apache-2.0
#include "inference/blob/geometry.hpp"

#include <algorithm>
#include <cmath>

namespace cv::warpcv::detail {
namespace {

using device::Extent;
using device::kMaxBlobSide;

Extent extentOf(const Caller& caller, const ImageView& image)
{
    if (image.cols <= 0 || image.rows <= 0)
        caller.fail(Error::StsBadSize,
                    cv::format("the image is empty: its size is %dx%d", image.cols, image.rows));
    return {image.cols, image.rows};
}

Extent checkedBlobSize(const Caller& caller, Size2d size)
{
    if (size.empty())
        caller.fail(Error::StsBadSize,
                    cv::format("size is %.0fx%.0f; both sides must be positive, or both 0",
                               size.width, size.height));
    if (size.width > kMaxBlobSide || size.height > kMaxBlobSide)
        caller.fail(Error::StsOutOfRange,
                    cv::format("size %.0fx%.0f overflows the limit of %d pixels a side", size.width,
                               size.height, kMaxBlobSide));
    return {static_cast<int>(size.width), static_cast<int>(size.height)};
}

void checkFields(const Caller& caller, const Image2BlobParams& param)
{
    const auto require = [&](bool valid, const char* name, int value, const char* accepted) {
        if (!valid)
            caller.fail(Error::StsBadFlag,
                        cv::format("%s is %d; it must be %s", name, value, accepted));
    };
    const int mode = param.paddingmode;
    require((mode >= DNN_PMODE_NULL && mode <= DNN_PMODE_LETTERBOX) ||
                (mode >= PMODE_COVER && mode <= PMODE_PIXEL_BUDGET),
            "paddingmode", mode, "an ImagePaddingMode");
    require(param.rounding >= ROUND_AS_DNN && param.rounding <= ROUND_HALF_UP, "rounding",
            param.rounding, "a SizeRounding");
    require(param.anchor >= ANCHOR_CENTER && param.anchor <= ANCHOR_TOP_LEFT, "anchor",
            param.anchor, "an Anchor");
    const bool takesStride = mode == DNN_PMODE_LETTERBOX || mode == PMODE_COVER;
    require(
        mode == PMODE_PIXEL_BUDGET ? param.stride > 0
                                   : param.stride == 0 || (param.stride > 0 && takesStride),
        "stride", param.stride,
        "positive with PMODE_PIXEL_BUDGET, 0 or more with DNN_PMODE_LETTERBOX or PMODE_COVER, and "
        "otherwise 0");
    require(
        mode == PMODE_SHORT_SIDE
            ? param.shortSide > 0
            : param.shortSide == 0 || (param.shortSide > 0 && mode == DNN_PMODE_CROP_CENTER),
        "shortSide", param.shortSide,
        "positive with PMODE_SHORT_SIDE, 0 or more with DNN_PMODE_CROP_CENTER, and otherwise 0");
    require(param.longSide == 0 || (param.longSide > 0 && mode == PMODE_SHORT_SIDE), "longSide",
            param.longSide, "0, or positive with PMODE_SHORT_SIDE");
    require(mode == PMODE_PIXEL_BUDGET ? param.maxPixels > 0 : param.maxPixels == 0, "maxPixels",
            param.maxPixels, "positive with PMODE_PIXEL_BUDGET, and otherwise 0");
    require(param.minPixels >= 0 && param.minPixels <= param.maxPixels, "minPixels",
            param.minPixels, "from 0 to maxPixels");
}

/// Rounds at the same points as Hugging Face's processor for DETR.
Size2d withShortSide(const Image2BlobParams& param, Extent image)
{
    const double shorter = std::min(image.width, image.height);
    const double longer = std::max(image.width, image.height);
    const bool isLimited =
        param.longSide != 0 && longer / shorter * param.shortSide > param.longSide;
    const double exact = isLimited ? param.longSide * shorter / longer : param.shortSide;
    const double first = std::max(std::nearbyint(exact), 1.0);
    const double second = first == shorter ? longer : std::floor(exact * longer / shorter);
    return image.width < image.height ? Size2d(first, second) : Size2d(second, first);
}

/// Rounds at the same points as Qwen-VL's processor.
Size2d withinBudget(const Image2BlobParams& param, Extent image)
{
    const double stride = param.stride;
    const auto each = [&](auto strides) {
        return Size2d(std::max(strides(image.width), 1.0), std::max(strides(image.height), 1.0)) *
               stride;
    };
    const double area = 1.0 * image.width * image.height;
    const double rounded = std::nearbyint(image.width / stride) *
                           std::nearbyint(image.height / stride) * stride * stride;
    if (rounded > param.maxPixels)
        return each([&](int side) {
            return std::floor(side / std::sqrt(area / param.maxPixels) / stride);
        });
    if (rounded < param.minPixels)
        return each(
            [&](int side) { return std::ceil(side * std::sqrt(param.minPixels / area) / stride); });
    return each([&](int side) { return std::nearbyint(side / stride); });
}

/// The size for the modes in which each image has a size of its own.
Extent sharedSize(const Caller& caller, const Image2BlobParams& param, const ImageView* images,
                  size_t count)
{
    const auto sizeOf = [&](size_t i) {
        const auto rule = param.paddingmode == PMODE_SHORT_SIDE ? withShortSide : withinBudget;
        return rule(param, extentOf(caller, images[i]));
    };
    for (size_t i = 1; i < count; ++i) {
        if (sizeOf(i) != sizeOf(0))
            caller.fail(Error::StsUnmatchedSizes,
                        cv::format("in this paddingmode, image 0 becomes %.0fx%.0f and image %zu "
                                   "%.0fx%.0f; make a blob for each size",
                                   sizeOf(0).width, sizeOf(0).height, i, sizeOf(i).width,
                                   sizeOf(i).height));
    }
    return checkedBlobSize(caller, sizeOf(0));
}

Size2d covering(Extent minSize, Extent image, double multiple)
{
    const double factor = std::max(static_cast<double>(minSize.width) / image.width,
                                   static_cast<double>(minSize.height) / image.height);
    const auto side = [=](int length, int minLength) {
        const double nearest = std::nearbyint(factor * length / multiple) * multiple;
        return nearest < minLength ? std::ceil(factor * length / multiple) * multiple : nearest;
    };
    return {side(image.width, minSize.width), side(image.height, minSize.height)};
}

Extent trimmedCanvas(const Caller& caller, const device::Fitting& fitting, int stride,
                     const ImageView* images, size_t count)
{
    Extent content{};
    for (size_t i = 0; i < count; ++i) {
        const device::Placement place = placeImage(caller, fitting, images[i]);
        content = {std::max(content.width, place.width), std::max(content.height, place.height)};
    }
    return {content.width + (fitting.size.width - content.width) % stride,
            content.height + (fitting.size.height - content.height) % stride};
}

} // namespace

device::Fitting fittingFor(const Caller& caller, const Image2BlobParams& param,
                           const ImageView* images, size_t count)
{
    const Extent first = extentOf(caller, images[0]);
    Extent size = checkedBlobSize(caller, param.size == Size() ? Size(first.width, first.height)
                                                               : param.size);
    checkFields(caller, param);
    const bool followsImage = param.paddingmode >= PMODE_COVER;
    if (param.paddingmode > PMODE_COVER)
        size = sharedSize(caller, param, images, count);
    else if (followsImage)
        size = checkedBlobSize(caller, covering(size, first, std::max(param.stride, 1)));
    device::Fitting fitting{
        size,
        size,
        static_cast<device::Fit>(followsImage ? DNN_PMODE_NULL : param.paddingmode),
        static_cast<device::Rounding>(param.rounding),
        static_cast<device::Anchoring>(param.anchor),
        param.shortSide,
        param.enlarge,
        (param.interpolation & INTER_ANTIALIAS) != 0};
    if (param.stride != 0 && !followsImage)
        fitting.canvas = trimmedCanvas(caller, fitting, param.stride, images, count);
    return fitting;
}

device::Placement placeImage(const Caller& caller, const device::Fitting& fitting,
                             const ImageView& image)
{
    const device::Placement place = device::Placer(fitting, extentOf(caller, image)).place();
    if (place.width == 0)
        caller.fail(Error::StsOutOfRange,
                    cv::format("the size of a %dx%d image overflows when it is scaled to cover "
                               "%dx%d for the centre crop",
                               image.cols, image.rows, fitting.size.width, fitting.size.height));
    return place;
}

std::vector<BlobTransform> transformsFor(const Caller& caller, const Image2BlobParams& param,
                                         const ImageView* images, size_t count)
{
    std::vector<BlobTransform> transforms;
    if (count == 0)
        return transforms;
    const device::Fitting fitting = fittingFor(caller, param, images, count);
    transforms.reserve(count);
    for (size_t i = 0; i < count; ++i)
        transforms.push_back(device::transformOf(placeImage(caller, fitting, images[i]), 0, 0,
                                                 {images[i].cols, images[i].rows}, fitting.canvas));
    return transforms;
}

ImageView viewOfSize(const Size& size)
{
    ImageView image;
    image.cols = size.width;
    image.rows = size.height;
    return image;
}

} // namespace cv::warpcv::detail

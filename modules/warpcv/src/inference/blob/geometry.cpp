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
    require((mode >= DNN_PMODE_NULL && mode <= DNN_PMODE_LETTERBOX) || mode == PMODE_COVER,
            "paddingmode", mode,
            "DNN_PMODE_NULL, DNN_PMODE_CROP_CENTER, DNN_PMODE_LETTERBOX or PMODE_COVER");
    require(param.rounding >= ROUND_AS_DNN && param.rounding <= ROUND_HALF_UP, "rounding",
            param.rounding, "a SizeRounding");
    require(param.anchor >= ANCHOR_CENTER && param.anchor <= ANCHOR_TOP_LEFT, "anchor",
            param.anchor, "an Anchor");
    require(param.stride == 0 ||
                (param.stride > 0 && (mode == DNN_PMODE_LETTERBOX || mode == PMODE_COVER)),
            "stride", param.stride, "0, or positive with DNN_PMODE_LETTERBOX or PMODE_COVER");
    require(param.shortSide == 0 || (param.shortSide > 0 && mode == DNN_PMODE_CROP_CENTER),
            "shortSide", param.shortSide, "0, or positive with DNN_PMODE_CROP_CENTER");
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
    const bool covers = param.paddingmode == PMODE_COVER;
    if (covers)
        size = checkedBlobSize(caller, covering(size, first, std::max(param.stride, 1)));
    device::Fitting fitting{size,
                            size,
                            static_cast<device::Fit>(covers ? DNN_PMODE_NULL : param.paddingmode),
                            static_cast<device::Rounding>(param.rounding),
                            static_cast<device::Anchoring>(param.anchor),
                            param.shortSide,
                            param.enlarge,
                            (param.interpolation & INTER_ANTIALIAS) != 0};
    if (param.stride != 0 && !covers)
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

// SPDX-License-Identifier: Apache-2.0
#include "opencv2/warpcv/blob_presets.hpp"
#include "runtime/call.hpp"

#include <cmath>

namespace cv::warpcv::presets {
namespace {

Image2BlobParams rgb(const Size& size)
{
    Image2BlobParams param(Scalar::all(1 / 255.0), size, Scalar(), true);
    param.dchannels = 3;
    return param;
}

Image2BlobParams imageNet(int side)
{
    return rgb({side, side}).setMeanStd({0.485, 0.456, 0.406}, {0.229, 0.224, 0.225});
}

} // namespace

Image2BlobParams ultralyticsYolo(const Size& size, int stride)
{
    Image2BlobParams param = rgb(size);
    param.paddingmode = DNN_PMODE_LETTERBOX;
    param.rounding = ROUND_HALF_EVEN;
    param.stride = stride;
    param.borderValue = Scalar::all(114);
    return param;
}

Image2BlobParams yolox(const Size& size)
{
    Image2BlobParams param = ultralyticsYolo(size);
    param.scalefactor = Scalar::all(1);
    param.swapRB = false;
    param.rounding = ROUND_DOWN;
    param.anchor = ANCHOR_TOP_LEFT;
    return param;
}

Image2BlobParams torchvision(int shortSide, int crop, int filter)
{
    Image2BlobParams param = imageNet(crop);
    param.paddingmode = DNN_PMODE_CROP_CENTER;
    param.shortSide = shortSide;
    param.rounding = ROUND_DOWN;
    param.anchor = ANCHOR_CENTER_EVEN;
    param.interpolation = filter | INTER_ANTIALIAS;
    return param;
}

Image2BlobParams timm(int crop, double cropPct, int filter)
{
    const double shortSide = std::floor(crop / cropPct);
    if (!(shortSide >= 1 && shortSide <= INT_MAX))
        detail::Caller("warpcv::presets::timm")
            .fail(Error::StsOutOfRange,
                  cv::format("crop is %d and cropPct %g; both must be positive", crop, cropPct));
    return torchvision(static_cast<int>(shortSide), crop, filter);
}

Image2BlobParams clip(int crop)
{
    return torchvision(crop, crop, INTER_CUBIC)
        .setMeanStd({0.48145466, 0.4578275, 0.40821073}, {0.26862954, 0.26130258, 0.27577711});
}

Image2BlobParams dinoV2(int shortSide, int crop)
{
    return torchvision(shortSide, crop, INTER_CUBIC);
}

Image2BlobParams sam(int side)
{
    Image2BlobParams param = imageNet(side);
    param.paddingmode = DNN_PMODE_LETTERBOX;
    param.rounding = ROUND_HALF_UP;
    param.anchor = ANCHOR_TOP_LEFT;
    param.interpolation = INTER_LINEAR | INTER_ANTIALIAS;
    param.padAfterNormalize = true;
    return param;
}

Image2BlobParams sam2(int side)
{
    Image2BlobParams param = imageNet(side);
    param.interpolation = INTER_LINEAR | INTER_ANTIALIAS;
    param.roundResized = false;
    return param;
}

Image2BlobParams siglip(int side, int filter)
{
    Image2BlobParams param = rgb({side, side}).setMeanStd(0.5, 0.5);
    param.interpolation = filter | INTER_ANTIALIAS;
    return param;
}

Image2BlobParams qwenVl(int minPixels, int maxPixels, int stride)
{
    Image2BlobParams param = clip();
    param.size = {};
    param.shortSide = 0;
    param.paddingmode = PMODE_PIXEL_BUDGET;
    param.minPixels = minPixels;
    param.maxPixels = maxPixels;
    param.stride = stride;
    return param;
}

Image2BlobParams detr(int shortSide, int longSide)
{
    Image2BlobParams param = imageNet(0);
    param.paddingmode = PMODE_SHORT_SIDE;
    param.shortSide = shortSide;
    param.longSide = longSide;
    param.interpolation = INTER_LINEAR | INTER_ANTIALIAS;
    return param;
}

Image2BlobParams rtDetr(const Size& size)
{
    Image2BlobParams param = rgb(size);
    param.interpolation = INTER_LINEAR | INTER_ANTIALIAS;
    return param;
}

Image2BlobParams depthAnything(int shortSide)
{
    Image2BlobParams param = imageNet(shortSide);
    param.paddingmode = PMODE_COVER;
    param.stride = 14;
    param.interpolation = INTER_CUBIC;
    param.roundResized = false;
    return param;
}

Image2BlobParams arcFace(int side)
{
    return rgb({side, side}).setMeanStd({0.5, 0.5, 0.5}, {0.5, 0.5, 0.5});
}

} // namespace cv::warpcv::presets

// SPDX-License-Identifier: Apache-2.0
// The parameters of the calls that make a network's input, and the functions that use only those.
#include "functions/functions.hpp"
#include "functions/record.hpp"
#include "opencv2/warpcv/augment.hpp"
#include "opencv2/warpcv/crops.hpp"
#include "opencv2/warpcv/patches.hpp"

#include <nanobind/stl/pair.h>
#include <nanobind/stl/vector.h>

namespace cv::warpcv::python {
namespace {

using namespace nb::literals;

void bindBlobParameters(nb::module_& module)
{
    using Params = Image2BlobParams;
    Record<Params> params(module, "Image2BlobParams");
    params.field("scalefactor", &Params::scalefactor)
        .field("size", &Params::size)
        .field("mean", &Params::mean)
        .field("swapRB", &Params::swapRB)
        .field("ddepth", &Params::ddepth)
        .field("datalayout", &Params::datalayout)
        .field("paddingmode", &Params::paddingmode)
        .field("borderValue", &Params::borderValue)
        .field("interpolation", &Params::interpolation)
        .field("dchannels", &Params::dchannels)
        .field("quantScale", &Params::quantScale)
        .field("blockSize", &Params::blockSize)
        .field("rounding", &Params::rounding)
        .field("anchor", &Params::anchor)
        .field("stride", &Params::stride)
        .field("enlarge", &Params::enlarge)
        .field("shortSide", &Params::shortSide)
        .field("padAfterNormalize", &Params::padAfterNormalize)
        .field("roundResized", &Params::roundResized)
        .field("pillow13PassOrder", &Params::pillow13PassOrder)
        .field("borderMode", &Params::borderMode)
        .field("longSide", &Params::longSide)
        .field("minPixels", &Params::minPixels)
        .field("maxPixels", &Params::maxPixels)
        .field("bandMean", &Params::bandMean)
        .field("bandScale", &Params::bandScale);
    params.def(
        "__init__",
        [](Params* self, const Channels& scalefactor, Size size, const Channels& mean, Flag swapRB,
           int ddepth, int datalayout, int mode, const Channels& borderValue) {
            new (self) Params(scalefactor.over(), size, mean.over(), swapRB, ddepth, datalayout,
                              mode, borderValue.over());
        },
        "scalefactor"_a = 1.0, "size"_a = Size(), "mean"_a = 0.0, "swapRB"_a = false,
        "ddepth"_a = CV_32F, "datalayout"_a = int{DNN_LAYOUT_NCHW}, "mode"_a = int{DNN_PMODE_NULL},
        "borderValue"_a = 0.0);
    params.def("setMeanStd", &Params::setMeanStd, "mean"_a, "stddev"_a, "range"_a = 255.0,
               nb::rv_policy::none, documentationOf(params, "setMeanStd"));
    params.def("blobRectToImageRect", &Params::blobRectToImageRect, "rBlob"_a, "imageSize"_a,
               documentationOf(params, "blobRectToImageRect"));
    params.def(
        "blobRectsToImageRects",
        [](const Params& self, const std::vector<Rect>& inBlob, Size imageSize) {
            std::vector<Rect> inImage;
            self.blobRectsToImageRects(inBlob, inImage, imageSize);
            return inImage;
        },
        "rBlob"_a, "imageSize"_a, documentationOf(params, "blobRectsToImageRects"));
}

void bindLayoutParameters(nb::module_& module)
{
    Record<CropParams>(module, "CropParams")
        .field("slots", &CropParams::slots)
        .field("onlyClasses", &CropParams::onlyClasses)
        .field("margin", &CropParams::margin)
        .field("matchAspect", &CropParams::matchAspect)
        .constructible();
    Record<PatchParams>(module, "PatchParams")
        .field("patchSize", &PatchParams::patchSize)
        .field("mergeSize", &PatchParams::mergeSize)
        .field("temporalSize", &PatchParams::temporalSize)
        .field("isVideo", &PatchParams::isVideo)
        .constructible();
}

template <class Coordinates>
void bindMappings(nb::module_& module, const char* argument)
{
    const auto mapping = nb::overload_cast<const BlobTransform&, const Coordinates&>;
    module.def("blobToImage", mapping(blobToImage), "transform"_a, nb::arg(argument),
               documentationOf("blobToImage"));
    module.def("imageToBlob", mapping(imageToBlob), "transform"_a, nb::arg(argument),
               documentationOf("imageToBlob"));
}

void bindTransforms(nb::module_& module)
{
    Record<BlobTransform>(module, "BlobTransform")
        .matrix("toImage", [](BlobTransform& self) { return Mat(3, 3, CV_32F, self.toImage); })
        .matrix("toBlob", [](BlobTransform& self) { return Mat(3, 3, CV_32F, self.toBlob); })
        .field("imageWidth", &BlobTransform::imageWidth)
        .field("imageHeight", &BlobTransform::imageHeight)
        .field("blobWidth", &BlobTransform::blobWidth)
        .field("blobHeight", &BlobTransform::blobHeight)
        .field("contentX", &BlobTransform::contentX)
        .field("contentY", &BlobTransform::contentY)
        .field("contentWidth", &BlobTransform::contentWidth)
        .field("contentHeight", &BlobTransform::contentHeight);
    module.def(
        "getBlobTransform",
        [](Size imageSize, const BlobParams& param) {
            return getBlobTransform(imageSize, param.value);
        },
        "imageSize"_a, "param"_a, documentationOf("getBlobTransform"));
    bindMappings<Point2f>(module, "point");
    bindMappings<Rect2f>(module, "box");
    module.def("tileImage", tileImage, "imageSize"_a, "tileSize"_a, "overlap"_a = 0.2,
               documentationOf("tileImage"));
    module.def(
        "getFaceAlignment",
        [](const std::vector<Point2f>& landmarks, int side) {
            return Mat(getFaceAlignment(landmarks, side));
        },
        "landmarks"_a, "side"_a = 112, documentationOf("getFaceAlignment"));
}

void bindAugmentationParameters(nb::module_& module)
{
    Record<AffineParams>(module, "AffineParams")
        .field("shear", &AffineParams::shear)
        .field("scale", &AffineParams::scale)
        .field("aspect", &AffineParams::aspect)
        .field("fit", &AffineParams::fit)
        .field("mirrorX", &AffineParams::mirrorX)
        .field("mirrorY", &AffineParams::mirrorY)
        .field("angle", &AffineParams::angle)
        .field("shift", &AffineParams::shift)
        .field("maxSupersampling", &AffineParams::maxSupersampling)
        .constructible();
    Record<AffineWarp>(module, "AffineWarp")
        .matrix("inverse", [](AffineWarp& self) { return Mat(self.inverse, false); })
        .field("supersampling", &AffineWarp::supersampling)
        .constructible();
    module.def("getAffineWarp", getAffineWarp, "imageSize"_a, "outputSize"_a, "param"_a,
               documentationOf("getAffineWarp"));
    module.def("getGaussianBlurSize", getGaussianBlurSize, "sigma"_a, "maxSize"_a = 41,
               documentationOf("getGaussianBlurSize"));

    Record<Lighting>(module, "Lighting")
        .field("contrast", &Lighting::contrast)
        .field("gamma", &Lighting::gamma)
        .field("channelGamma", &Lighting::channelGamma)
        .def(
            "__init__",
            [](Lighting* self, double contrast, double gamma, const Channels& channelGamma) {
                new (self) Lighting(contrast, gamma, channelGamma.over(Scalar::all(1)));
            },
            "contrast"_a = 0.0, "gamma"_a = 1.0, "channelGamma"_a = 1.0);
    Record<Noise>(module, "Noise")
        .field("distribution", &Noise::distribution)
        .field("a", &Noise::a)
        .field("b", &Noise::b)
        .def_static(
            "gaussian",
            [](const Channels& mean, const Channels& stddev) {
                return Noise::gaussian(mean.over(), stddev.over());
            },
            "mean"_a, "stddev"_a)
        .def_static(
            "uniform",
            [](const Channels& low, const Channels& high) {
                return Noise::uniform(low.over(), high.over());
            },
            "low"_a, "high"_a);
}

} // namespace

void bindParameters(nb::module_& module)
{
    for (const auto bind :
         {bindBlobParameters, bindLayoutParameters, bindTransforms, bindAugmentationParameters})
        bind(module);
}

} // namespace cv::warpcv::python

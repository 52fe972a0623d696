// SPDX-License-Identifier: Apache-2.0
#include "casters.hpp"
#include "documentation.hpp"
#include "functions/functions.hpp"
#include "opencv2/warpcv/blob_presets.hpp"
#include "opencv2/warpcv/head_params.hpp"

#include <nanobind/stl/string.h>

namespace cv::warpcv::python {
namespace {

using namespace nb::literals;

constexpr const char* kAboutOrder = "\n\n`order` is the channel order of your images: \"BGR\" as "
                                    "from cv2 and for YUV, or \"RGB\" as\n"
                                    "from Pillow and torchvision.";

template <class... Parameter, class... Annotation>
void definePreset(nb::module_& module, const char* name, Image2BlobParams (*preset)(Parameter...),
                  const Annotation&... annotations)
{
    const std::string documentation = std::string(documentationOf(name)) + kAboutOrder;
    module.def(
        name,
        [preset](Parameter... arguments, const std::string& order) {
            if (order != "BGR" && order != "RGB")
                throw nb::value_error(R"(order must be "BGR" or "RGB")");
            Image2BlobParams param = preset(arguments...);
            param.swapRB = param.swapRB != (order == "RGB");
            return param;
        },
        annotations..., nb::kw_only(), "order"_a = "BGR", documentation.c_str());
}

void bindHeads(nb::module_& scope)
{
    const auto define = [&](const char* name, auto preset, const auto&... arguments) {
        scope.def(name, preset, arguments..., documentationOf(name));
    };
    const auto endToEnd = "endToEnd"_a = false;
    define("yoloEndToEndHead", presets::yoloEndToEndHead);
    define("yoloSegmentHead", presets::yoloSegmentHead, "classes"_a = 80, endToEnd);
    define("yoloPoseHead", presets::yoloPoseHead, "keypoints"_a = 17, "classes"_a = 1, endToEnd);
    define("yoloObbHead", presets::yoloObbHead, "classes"_a = 15, endToEnd);
    define("ultralyticsRtDetrHead", presets::ultralyticsRtDetrHead);
    define("rtDetrHead", presets::rtDetrHead);
    define("detrHead", presets::detrHead);
    define("vitPoseHead", presets::vitPoseHead);
}

} // namespace

void bindPresets(nb::module_& module)
{
    nb::module_ scope = module.def_submodule("presets", "The parameters of well-known models.");
    const auto size = "size"_a = Size(640, 640);
    const auto shortSide = "shortSide"_a = 256;
    const auto crop = "crop"_a = 224;
    definePreset(scope, "ultralyticsYolo", presets::ultralyticsYolo, size, "stride"_a = 0);
    definePreset(scope, "yolox", presets::yolox, size);
    definePreset(scope, "torchvision", presets::torchvision, shortSide, crop,
                 "filter"_a = int{INTER_LINEAR});
    definePreset(scope, "timm", presets::timm, crop, "cropPct"_a = 0.875,
                 "filter"_a = int{INTER_CUBIC});
    definePreset(scope, "clip", presets::clip, crop);
    definePreset(scope, "dinoV2", presets::dinoV2, shortSide, crop);
    definePreset(scope, "sam", presets::sam, "side"_a = 1024);
    definePreset(scope, "depthAnything", presets::depthAnything, "shortSide"_a = 518);
    definePreset(scope, "arcFace", presets::arcFace, "side"_a = 112);
    definePreset(scope, "sam2", presets::sam2, "side"_a = 1024);
    definePreset(scope, "siglip", presets::siglip, "side"_a = 224, "filter"_a = int{INTER_CUBIC});
    definePreset(scope, "qwenVl", presets::qwenVl, "minPixels"_a = 3136, "maxPixels"_a = 1003520,
                 "stride"_a = 28);
    definePreset(scope, "detr", presets::detr, "shortSide"_a = 800, "longSide"_a = 1333);
    definePreset(scope, "rtDetr", presets::rtDetr, size);
    bindHeads(scope);
}

} // namespace cv::warpcv::python

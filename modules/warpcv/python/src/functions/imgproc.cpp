// SPDX-License-Identifier: Apache-2.0
// Colour conversion, equalisation, edge-preserving filters and labelling.
#include "define.hpp"
#include "functions/functions.hpp"
#include "opencv2/warpcv/color.hpp"
#include "opencv2/warpcv/histograms.hpp"
#include "opencv2/warpcv/shapes.hpp"
#include "opencv2/warpcv/smoothing.hpp"

namespace cv::warpcv::python {
namespace {

void bindColor(nb::module_& module)
{
    const auto src = "src"_a;
    const auto dst = "dst"_a;
    const auto code = "code"_a;
    define(module, "cvtColor", cvtColor, src, dst, code, "dcn"_a = 0);
    define(module, "cvtColorTwoPlane", cvtColorTwoPlane, "src1"_a, "src2"_a, dst, code);
    define(module, "demosaicing", demosaicing, src, dst, code, "dcn"_a = -1);
    define(
        module, "swapChannels",
        +[](InputOutputArray image, Vec4i order, OnStream on) {
            swapChannels(image, order.val, on);
        },
        "image"_a, "dstOrder"_a);
    define(module, "gammaCorrection", gammaCorrection, src, dst, "forward"_a = true);
    define(module, "alphaComp", alphaComp, "img1"_a, "img2"_a, dst, "alpha_op"_a);
    define(module, "blendLinear", blendLinear, "img1"_a, "img2"_a, "weights1"_a, "weights2"_a,
           "result"_a);
}

void bindEqualisation(nb::module_& module)
{
    using cuda::CLAHE;
    define(module, "equalizeHist", equalizeHist, "src"_a, "dst"_a);
    nb::class_<CLAHE, Algorithm> clahe(module, "CLAHE", documentationOf("CLAHE"));
    const auto apply = with<Src, Dst, OnStream>(&CLAHE::apply);
    define(clahe, "apply", apply, "src"_a, "dst"_a, "stream"_a);
    define(clahe, "apply", apply, "src"_a, "dst"_a);
    WARPCV_BIND_SETTING(clahe, ClipLimit, "clipLimit");
    WARPCV_BIND_SETTING(clahe, TilesGridSize, "tileGridSize");
    clahe.def("collectGarbage", &CLAHE::collectGarbage);
    define(module, "createCLAHE", createCLAHE, "clipLimit"_a = 40.0, "tileGridSize"_a = Size(8, 8));
}

void bindSmoothing(nb::module_& module)
{
    const auto src = "src"_a;
    const auto dst = "dst"_a;
    const auto sp = "sp"_a;
    const auto sr = "sr"_a;
    const auto criteria = "criteria"_a =
        nb::make_tuple(TermCriteria::MAX_ITER + TermCriteria::EPS, 5, 1.0);
    define(module, "bilateralFilter", bilateralFilter, src, dst, "kernel_size"_a, "sigma_color"_a,
           "sigma_spatial"_a, "borderMode"_a = int{BORDER_DEFAULT});
    define(module, "meanShiftFiltering", meanShiftFiltering, src, dst, sp, sr, criteria);
    define(module, "meanShiftProc", meanShiftProc, src, "dstr"_a, "dstsp"_a, sp, sr, criteria);
    define(module, "meanShiftSegmentation", meanShiftSegmentation, src, dst, sp, sr, "minsize"_a,
           criteria);
}

void bindLabelling(nb::module_& module)
{
    define(module, "connectedComponents", with<Src, Dst, int, int, OnStream>(connectedComponents),
           "image"_a, "labels"_a, "connectivity"_a = 8, "ltype"_a = CV_32S);
    define(module, "connectedComponentsWithAlgorithm",
           with<Src, Dst, int, int, ConnectedComponentsAlgorithmsTypes>(connectedComponents),
           "image"_a, "labels"_a, "connectivity"_a, "ltype"_a, "ccltype"_a);
}

} // namespace

void bindImgproc(nb::module_& module)
{
    for (const auto bind : {bindColor, bindEqualisation, bindSmoothing, bindLabelling})
        bind(module);
}

} // namespace cv::warpcv::python

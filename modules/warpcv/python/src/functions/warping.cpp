// SPDX-License-Identifier: Apache-2.0
#include "opencv2/warpcv/warping.hpp"

#include "define.hpp"
#include "functions/functions.hpp"

namespace cv::warpcv::python {

void bindWarping(nb::module_& module)
{
    const auto src = "src"_a;
    const auto dst = "dst"_a;
    const auto dsize = "dsize"_a;
    const auto xmap = "xmap"_a;
    const auto ymap = "ymap"_a;
    const auto linear = "interpolation"_a = int{INTER_LINEAR};
    const auto flags = "flags"_a = int{INTER_LINEAR};
    const auto border = "borderMode"_a = int{BORDER_CONSTANT};
    const auto borderValue = "borderValue"_a = 0;
    const AsMatrix matrix{"M"_a};
    const auto warp = with<Src, Dst, Src, Size, int, int, Scalar, OnStream>;
    const auto maps = with<Src, bool, Size, Dst, Dst, OnStream>;

    define(module, "resize", resize, src, dst, "dsize"_a.none(), "fx"_a = 0.0, "fy"_a = 0.0,
           linear);
    define(module, "remap", remap, src, dst, xmap, "ymap"_a.none(), "interpolation"_a, border,
           borderValue);
    define(module, "warpAffine", warp(warpAffine), src, dst, matrix, dsize, flags, border,
           borderValue);
    define(module, "warpPerspective", warp(warpPerspective), src, dst, matrix, dsize, flags, border,
           borderValue);
    define(module, "buildWarpAffineMaps", maps(buildWarpAffineMaps), matrix, "inverse"_a, dsize,
           xmap, ymap);
    define(module, "buildWarpPerspectiveMaps", maps(buildWarpPerspectiveMaps), matrix, "inverse"_a,
           dsize, xmap, ymap);
    define(module, "rotate", rotate, src, dst, dsize, "angle"_a, "xShift"_a = 0.0, "yShift"_a = 0.0,
           linear);
    define(module, "pyrDown", pyrDown, src, dst);
    define(module, "pyrUp", pyrUp, src, dst);
}

} // namespace cv::warpcv::python

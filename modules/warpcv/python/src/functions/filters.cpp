// SPDX-License-Identifier: Apache-2.0
#include "opencv2/warpcv/filters.hpp"

#include "define.hpp"
#include "functions/functions.hpp"

namespace cv::warpcv::python {

void bindFilters(nb::module_& module)
{
    nb::class_<Filter, Algorithm> filter(module, "Filter", documentationOf("Filter"));
    define(filter, "apply", &Filter::apply, "src"_a, "dst"_a);

    const AsType from{"srcType"_a};
    const AsType to{"dstType"_a};
    const auto ksize = "ksize"_a;
    const auto dx = "dx"_a;
    const auto dy = "dy"_a;
    const auto anchor = "anchor"_a = Point(-1, -1);
    const auto scale = "scale"_a = 1.0;
    const auto border = "borderMode"_a = int{BORDER_DEFAULT};
    const auto borderValue = "borderVal"_a = 0;
    const auto rowBorder = "rowBorderMode"_a = int{BORDER_DEFAULT};
    const auto columnBorder = "columnBorderMode"_a = -1;

    define(module, "createLinearFilter", createLinearFilter, from, to, AsMatrix{"kernel"_a}, anchor,
           border, borderValue);
    define(module, "createLaplacianFilter", createLaplacianFilter, from, to, ksize = 1, scale,
           border, borderValue);
    define(module, "createSeparableLinearFilter", createSeparableLinearFilter, from, to,
           AsMatrix{"rowKernel"_a}, AsMatrix{"columnKernel"_a}, anchor, rowBorder, columnBorder);
    define(module, "createDerivFilter", createDerivFilter, from, to, dx, dy, ksize,
           "normalize"_a = false, scale, rowBorder, columnBorder);
    define(module, "createSobelFilter", createSobelFilter, from, to, dx, dy, ksize = 3, scale,
           rowBorder, columnBorder);
    define(module, "createScharrFilter", createScharrFilter, from, to, dx, dy, scale, rowBorder,
           columnBorder);
    define(module, "createGaussianFilter", createGaussianFilter, from, to, ksize, "sigma1"_a,
           "sigma2"_a = 0.0, rowBorder, columnBorder);
    define(module, "createBoxFilter", createBoxFilter, from, to, ksize, anchor, border,
           borderValue);
    define(module, "createRowSumFilter", createRowSumFilter, from, to, ksize, "anchor"_a = -1,
           border, borderValue);
    define(module, "createColumnSumFilter", createColumnSumFilter, from, to, ksize, "anchor"_a = -1,
           border, borderValue);
    define(module, "createMorphologyFilter", createMorphologyFilter, "op"_a, from,
           AsMatrix{"kernel"_a.none()}, anchor, "iterations"_a = 1);
    define(module, "createBoxMaxFilter", createBoxMaxFilter, from, ksize, anchor, border,
           borderValue);
    define(module, "createBoxMinFilter", createBoxMinFilter, from, ksize, anchor, border,
           borderValue);
    define(module, "createMedianFilter", createMedianFilter, from, "windowSize"_a,
           "partition"_a = 128);
}

} // namespace cv::warpcv::python

// SPDX-License-Identifier: Apache-2.0
#include "support/operation_rows.hpp"

#include <opencv2/warpcv.hpp>

namespace support {
namespace {

using namespace cv;

template <class Image>
std::vector<Image> thirds(const Image& whole)
{
    return {part(whole, 0, 3), part(whole, 1, 3), part(whole, 2, 3)};
}

Mat planesOf(const Mat& image)
{
    std::vector<Mat> planes;
    split(image, planes);
    return stacked(planes);
}

Row framing(const char* name, int border)
{
    const Scalar value(1, 2, 3, 4);
    return {name,
            {CV_8UC3, CV_16UC1, CV_32FC3},
            RUN(copyMakeBorder, src, dst, 2, 1, 5, 19, border, value),
            ON_CPU(copyMakeBorder, src, dst, 2, 1, 5, 19, border, value)};
}

} // namespace

std::vector<Operation> layoutOperations()
{
    std::vector<Row> rows{
        Row("split", {CV_8UC3, CV_32FC3}, RUN(split, src, thirds(dst).data()), planesOf),
        Row("merge", {CV_8UC1, CV_64FC1}, RUN(merge, thirds(src), dst),
            ON_CPU(merge, thirds(src), dst))
            .ofParts(3),
        Row("transpose", {CV_8UC1, CV_8UC3, CV_32FC1}, RUN(transpose, src, dst),
            REFERENCE(src.t())),
        Row("flip", {CV_8UC1, CV_8UC3, CV_32FC3}, RUN(flip, src, dst, -1),
            ON_CPU(flip, src, dst, -1)),
        framing("copyMakeBorderConstant", BORDER_CONSTANT),
        framing("copyMakeBorderReflected", BORDER_REFLECT_101),
    };
    for (Row& row : rows)
        row.withOneKernel().refusing({CV_8UC(5)});
    return {rows.begin(), rows.end()};
}

} // namespace support

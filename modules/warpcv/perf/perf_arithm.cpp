// SPDX-License-Identifier: Apache-2.0
#include "perf_precomp.hpp"

namespace opencv_test {
namespace {

SIDE_BY_SIDE(SubtractScalar, CV_8UC3, CV_32FC3)
{
    MEASURE_EACH(subtract, src, Scalar(104, 117, 123), dst);
}

SIDE_BY_SIDE(Threshold, CV_8UC1, CV_32FC1)
{
    MEASURE_EACH(threshold, src, dst, 127, 255, THRESH_BINARY);
}

SIDE_BY_SIDE(Flip, CV_8UC3)
{
    MEASURE_EACH(flip, src, dst, 1);
}

SIDE_BY_SIDE(Transpose, CV_8UC1)
{
    MEASURE_EACH(transpose, src, dst);
}

SIDE_BY_SIDE(ReduceToARow, CV_32FC1)
{
    MEASURE_EACH(reduce, src, dst, 0, REDUCE_SUM);
}

SIDE_BY_SIDE(Integral, CV_8UC1)
{
    MEASURE_EACH(integral, src, dst);
}

} // namespace
} // namespace opencv_test

// SPDX-License-Identifier: Apache-2.0
#include "perf_precomp.hpp"

namespace opencv_test {
namespace {

SIDE_BY_SIDE(BgrToRgb, CV_8UC3, CV_32FC3)
{
    MEASURE_EACH(cvtColor, src, dst, COLOR_BGR2RGB);
}

SIDE_BY_SIDE(BgrToGray, CV_8UC3, CV_32FC3)
{
    MEASURE_EACH(cvtColor, src, dst, COLOR_BGR2GRAY);
}

SIDE_BY_SIDE(BgrToHsv, CV_8UC3, CV_32FC3)
{
    MEASURE_EACH(cvtColor, src, dst, COLOR_BGR2HSV);
}

SIDE_BY_SIDE(BgrToLab, CV_8UC3)
{
    MEASURE_EACH(cvtColor, src, dst, COLOR_BGR2Lab);
}

SIDE_BY_SIDE(Demosaicing, CV_8UC1, CV_16UC1)
{
    MEASURE_EACH(demosaicing, src, dst, COLOR_BayerBG2BGR);
}

} // namespace
} // namespace opencv_test

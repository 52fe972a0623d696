// SPDX-License-Identifier: Apache-2.0
#include "perf_precomp.hpp"

// The arguments may use `type`, the source's type. `cpuCall` may use the images `src` and `dst`.
#define MEASURE_FILTER(cpuCall, factory, ...)                                                      \
    [[maybe_unused]] const int type = get<1>(GetParam());                                          \
    auto filter = warpcv::factory(__VA_ARGS__);                                                    \
    if (library() == "stock")                                                                      \
        IF_STOCK(filter = cuda::factory(__VA_ARGS__));                                             \
    const Call apply = [&](InputArray src, OutputArray dst) { filter->apply(src, dst); };          \
    measure(apply, apply, [&](InputArray src, OutputArray dst) { cpuCall; })

namespace opencv_test {
namespace {

SIDE_BY_SIDE(Gaussian, CV_8UC1, CV_32FC3)
{
    MEASURE_FILTER(cv::GaussianBlur(src, dst, Size(5, 5), 0), createGaussianFilter, type, -1,
                   Size(5, 5), 0);
}

SIDE_BY_SIDE(Box, CV_8UC1)
{
    MEASURE_FILTER(cv::blur(src, dst, Size(9, 9)), createBoxFilter, type, -1, Size(9, 9));
}

SIDE_BY_SIDE(Dilate, CV_8UC1)
{
    MEASURE_FILTER(cv::dilate(src, dst, Mat()), createMorphologyFilter, MORPH_DILATE, type, Mat());
}

SIDE_BY_SIDE(Median, CV_8UC1)
{
    MEASURE_FILTER(cv::medianBlur(src, dst, 3), createMedianFilter, type, 3);
}

SIDE_BY_SIDE(EqualizeHist, CV_8UC1)
{
    MEASURE_EACH(equalizeHist, src, dst);
}

} // namespace
} // namespace opencv_test

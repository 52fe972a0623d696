// SPDX-License-Identifier: Apache-2.0
#include "test_precomp.hpp"

namespace opencv_test {
namespace {

class Filters : public ImageTest {
protected:
    template <class Cpus>
    void expectLike(const Ptr<cuda::Filter>& filter, Cpus cpus, double tolerance) const
    {
        expectAsOnTheCpu(
            [&](InputArray src, InputArray, OutputArray dst) { filter->apply(src, dst); },
            [&](InputArray src, InputArray, OutputArray dst) { cpus(src, dst); }, tolerance);
    }
};

/// The arguments name the images `src` and `dst`.
#define ON_CPU(function, ...) [&](InputArray src, OutputArray dst) { cv::function(__VA_ARGS__); }

CUDA_TEST_P(Filters, EqualTheCpus)
{
    const int side = variant();
    const Size size(side, side);
    const Mat disc = getStructuringElement(MORPH_ELLIPSE, size);
    expectLike(warpcv::createGaussianFilter(type(), -1, size, 0),
               ON_CPU(GaussianBlur, src, dst, size, 0), rounding());
    expectLike(warpcv::createBoxFilter(type(), -1, size), ON_CPU(blur, src, dst, size), rounding());
    expectLike(warpcv::createSobelFilter(type(), CV_32F, 1, 0, side),
               ON_CPU(Sobel, src, dst, CV_32F, 1, 0, side), 1e-4);
    expectLike(warpcv::createMorphologyFilter(MORPH_GRADIENT, type(), disc),
               ON_CPU(morphologyEx, src, dst, MORPH_GRADIENT, disc), 0);
    expectLike(warpcv::createMedianFilter(type(), side), ON_CPU(medianBlur, src, dst, side), 0);
}

INSTANTIATE_IMAGE_TEST(Filters, testing::Values(CV_8UC1, CV_8UC3, CV_32FC3), testing::Values(3, 5));

class Histograms : public ImageTest {};

CUDA_TEST_P(Histograms, EqualiseAsTheCpuDoes)
{
    expectAsOnTheCpu(
        [](InputArray src, InputArray, OutputArray dst) { warpcv::equalizeHist(src, dst); },
        [](InputArray src, InputArray, OutputArray dst) { cv::equalizeHist(src, dst); }, 0);
    expectAsOnTheCpu([&](InputArray src, InputArray,
                         OutputArray dst) { warpcv::createCLAHE(variant())->apply(src, dst); },
                     [&](InputArray src, InputArray, OutputArray dst) {
                         cv::createCLAHE(variant())->apply(src, dst);
                     },
                     1);
}

INSTANTIATE_IMAGE_TEST(Histograms, testing::Values(CV_8UC1), testing::Values(0, 40));

} // namespace
} // namespace opencv_test

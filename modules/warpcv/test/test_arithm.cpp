// SPDX-License-Identifier: Apache-2.0
#include "test_precomp.hpp"

namespace opencv_test {
namespace {

class Elements : public ImageTest {};
class Layout : public ImageTest {};
class Reductions : public ImageTest {};
class Algebra : public ImageTest {};

/// The arguments name the images `a` and `b` and the output `dst`.
#define EXPECT_AS_ON_THE_CPU(tolerance, function, ...)                                             \
    expectAsOnTheCpu([&](InputArray a, [[maybe_unused]] InputArray b,                              \
                         OutputArray dst) { warpcv::function(__VA_ARGS__); },                      \
                     [&](InputArray a, [[maybe_unused]] InputArray b, OutputArray dst) {           \
                         cv::function(__VA_ARGS__);                                                \
                     },                                                                            \
                     tolerance)

CUDA_TEST_P(Elements, EqualTheCpus)
{
    EXPECT_AS_ON_THE_CPU(0, add, a, b, dst);
    EXPECT_AS_ON_THE_CPU(0, subtract, a, Scalar(1, 2, 3), dst);
    EXPECT_AS_ON_THE_CPU(rounding(), multiply, a, b, dst, 0.01);
    EXPECT_AS_ON_THE_CPU(rounding(), addWeighted, a, 0.3, b, 0.6, 1, dst);
    EXPECT_AS_ON_THE_CPU(0, compare, a, b, dst, CMP_LE);
    EXPECT_AS_ON_THE_CPU(0, bitwise_and, a, b, dst);
    EXPECT_AS_ON_THE_CPU(0, threshold, a, dst, 0.5, 9, THRESH_BINARY);
}

CUDA_TEST_P(Layout, EqualsTheCpus)
{
    EXPECT_AS_ON_THE_CPU(0, transpose, a, dst);
    EXPECT_AS_ON_THE_CPU(0, flip, a, dst, -1);
    EXPECT_AS_ON_THE_CPU(0, copyMakeBorder, a, dst, 1, 2, 3, 4, BORDER_WRAP);
}

CUDA_TEST_P(Reductions, EqualTheCpus)
{
    EXPECT_AS_ON_THE_CPU(0, reduce, a, dst, 0, REDUCE_MAX);
    EXPECT_AS_ON_THE_CPU(1e-9, integral, a, dst);
    const Mat src = noise();
    cuda::GpuMat result;
    warpcv::normalize(onDevice(src), result, 0, 100, NORM_MINMAX, -1);
    Mat expected;
    cv::normalize(src, expected, 0, 100, NORM_MINMAX);
    EXPECT_MAT_NEAR(expected, result, rounding());
    EXPECT_NEAR(warpcv::norm(onDevice(src), NORM_L2), cv::norm(src, NORM_L2), 1e-4);
}

INSTANTIATE_IMAGE_TEST(Elements, testing::Values(CV_8UC1, CV_8UC3, CV_16SC1, CV_32FC3),
                       testing::Values(0));
INSTANTIATE_IMAGE_TEST(Layout, testing::Values(CV_8UC1, CV_8UC3, CV_16SC1, CV_32FC3),
                       testing::Values(0));
INSTANTIATE_IMAGE_TEST(Reductions, testing::Values(CV_8UC1, CV_8UC3, CV_32FC1), testing::Values(0));

CUDA_TEST_P(Algebra, EqualsTheCpus)
{
    EXPECT_AS_ON_THE_CPU(1e-3, gemm, a, b, 2, noArray(), 0, dst, GEMM_2_T);
    EXPECT_AS_ON_THE_CPU(1e-5, mulSpectrums, a, b, dst, 0);
    expectAsOnTheCpu(
        [](InputArray a, InputArray, OutputArray dst) { warpcv::dft(a, dst, a.size()); },
        [](InputArray a, InputArray, OutputArray dst) { cv::dft(a, dst); }, 1e-2);
}

INSTANTIATE_IMAGE_TEST(Algebra, testing::Values(CV_32FC2), testing::Values(0));

} // namespace
} // namespace opencv_test

// SPDX-License-Identifier: Apache-2.0
#include "test_precomp.hpp"

namespace opencv_test {
namespace {

class Features : public ImageTest {};

CUDA_TEST_P(Features, EqualTheCpus)
{
    const int side = variant();
    const Rect patch(9, 7, side, side);
    expectAsOnTheCpu([&](InputArray src, InputArray,
                         OutputArray dst) { warpcv::bilateralFilter(src, dst, side, 40, 3); },
                     [&](InputArray src, InputArray, OutputArray dst) {
                         cv::bilateralFilter(src, dst, side, 40, 3);
                     },
                     rounding());
    expectAsOnTheCpu(
        [&](InputArray src, InputArray, OutputArray dst) {
            warpcv::createMinEigenValCorner(type(), side, 3)->compute(src, dst);
        },
        [&](InputArray src, InputArray, OutputArray dst) { cv::cornerMinEigenVal(src, dst, side); },
        1e-6);
    expectAsOnTheCpu(
        [&](InputArray src, const cuda::GpuMat& other, OutputArray dst) {
            warpcv::createTemplateMatching(type(), TM_CCOEFF_NORMED)->match(src, other(patch), dst);
        },
        [&](InputArray src, const Mat& other, OutputArray dst) {
            cv::matchTemplate(src, other(patch), dst, TM_CCOEFF_NORMED);
        },
        1e-4);
}

INSTANTIATE_IMAGE_TEST(Features, testing::Values(CV_8UC1, CV_32FC1), testing::Values(3, 7));

} // namespace
} // namespace opencv_test

// SPDX-License-Identifier: Apache-2.0
#include "test_precomp.hpp"

namespace opencv_test {
namespace {

class Augment : public ImageTest {};

CUDA_TEST_P(Augment, EqualsTheCpus)
{
    const double sigma = variant();
    const int side = warpcv::getGaussianBlurSize(sigma);
    expectAsOnTheCpu([&](const cuda::GpuMat& src, InputArray,
                         cuda::GpuMat& dst) { warpcv::gaussianBlur(src, dst, sigma); },
                     [&](const Mat& src, InputArray, Mat& dst) {
                         src.convertTo(dst, CV_32F);
                         cv::GaussianBlur(dst, dst, {side, side}, sigma);
                         dst.convertTo(dst, type());
                     },
                     rounding());
    expectAsOnTheCpu(
        [&](const cuda::GpuMat& src, InputArray, cuda::GpuMat& dst) {
            warpcv::adjustLighting(src, dst, warpcv::Lighting(0, 2), {0, 255});
        },
        [&](InputArray src, InputArray, OutputArray dst) {
            cv::multiply(src, src, dst, 1 / 255.0);
        },
        rounding());
    expectAsOnTheCpu(
        [&](const cuda::GpuMat& src, InputArray, cuda::GpuMat& dst) {
            warpcv::addNoise(src, dst, warpcv::Noise::uniform(5, 5), 1);
            dst = warpcv::imageFromDLPack(warpcv::toDLPack(dst));
        },
        [&](InputArray src, InputArray, OutputArray dst) { cv::add(src, Scalar::all(5), dst); }, 0);
}

INSTANTIATE_IMAGE_TEST(Augment, testing::Values(CV_8UC3, CV_32FC1), testing::Values(1, 3));

} // namespace
} // namespace opencv_test

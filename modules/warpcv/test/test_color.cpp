// SPDX-License-Identifier: Apache-2.0
#include "test_precomp.hpp"

namespace opencv_test {
namespace {

class CvtColor : public ImageTest {};
class Demosaicing : public ImageTest {};
class FourChannels : public ImageTest {};

CUDA_TEST_P(CvtColor, EqualsTheCpus)
{
    const Mat src = noise();
    cuda::GpuMat result;
    warpcv::cvtColor(onDevice(src), result, variant());
    Mat expected;
    cv::cvtColor(src, expected, variant());
    EXPECT_MAT_NEAR(expected, result, src.depth() == CV_32F ? 1e-2 : 0);
}

INSTANTIATE_IMAGE_TEST(CvtColor, testing::Values(CV_8UC3, CV_8UC4, CV_32FC3),
                       testing::Values(COLOR_BGR2RGBA, COLOR_BGR2GRAY, COLOR_RGB2XYZ,
                                       COLOR_BGR2YCrCb, COLOR_BGR2HSV));

INSTANTIATE_TEST_CASE_P(WarpCVOfOnePlane, CvtColor,
                        testing::Combine(ALL_DEVICES, WHOLE_SUBMAT, testing::Values(CV_8UC1),
                                         testing::Values(COLOR_YUV2BGR_NV12, COLOR_YUV2RGBA_I420,
                                                         COLOR_BayerBG2BGR)));

CUDA_TEST_P(Demosaicing, ExchangesTheCpusRedAndBlue)
{
    const Mat src = noise();
    cuda::GpuMat result;
    warpcv::demosaicing(onDevice(src), result, variant());
    Mat expected;
    cv::demosaicing(src, expected, variant());
    cv::cvtColor(expected, expected, COLOR_BGR2RGB);
    EXPECT_MAT_NEAR(expected, result, 0);
}

INSTANTIATE_IMAGE_TEST(Demosaicing, testing::Values(CV_8UC1, CV_16UC1),
                       testing::Range<int>(COLOR_BayerBG2BGR, COLOR_BayerGR2BGR + 1));

CUDA_TEST_P(FourChannels, SwappingReordersThem)
{
    const Mat src = noise();
    cuda::GpuMat image = onDevice(src);
    const int order[] = {2, 1, 0, 3};
    warpcv::swapChannels(image, order);
    Mat expected;
    cv::cvtColor(src, expected, COLOR_BGRA2RGBA);
    EXPECT_MAT_NEAR(expected, image, 0);
}

CUDA_TEST_P(FourChannels, PremultipliedPlusAddsThem)
{
    const Mat upper = noise();
    const Mat lower = noise();
    cuda::GpuMat result;
    warpcv::alphaComp(onDevice(upper), onDevice(lower), result, warpcv::ALPHA_PLUS_PREMUL);
    EXPECT_MAT_NEAR(Mat(upper + lower), result, 0);
}

CUDA_TEST_P(FourChannels, GammaIsUndoneByItsInverse)
{
    const Mat src = noise();
    cuda::GpuMat image;
    warpcv::gammaCorrection(onDevice(src), image, true);
    warpcv::gammaCorrection(image, image, false);
    EXPECT_MAT_NEAR(src, image, 2);
}

INSTANTIATE_IMAGE_TEST(FourChannels, testing::Values(CV_8UC4), testing::Values(0));

} // namespace
} // namespace opencv_test

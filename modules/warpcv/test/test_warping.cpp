// SPDX-License-Identifier: Apache-2.0
#include "test_precomp.hpp"

namespace opencv_test {
namespace {

class Resize : public ImageTest {};
class Warp : public ImageTest {};
class Pyramid : public ImageTest {};

CUDA_TEST_P(Resize, CanMatchTheCpu)
{
    const Mat src = noise();
    for (const Size size : {Size(57, 31), Size(66, 39), Size(200, 101)}) {
        cuda::GpuMat result;
        warpcv::resize(onDevice(src), result, size, 0, 0, variant() | warpcv::INTER_MATCH_CPU);
        Mat expected;
        cv::resize(src, expected, size, 0, 0, variant());
        // A build of OpenCV may leave its resize to IPP, which rounds differently.
        EXPECT_MAT_NEAR(expected, result, rounding());
    }
}

INSTANTIATE_IMAGE_TEST(Resize, testing::Values(CV_8UC1, CV_8UC2, CV_8UC3, CV_32FC4),
                       testing::Range<int>(INTER_NEAREST, INTER_NEAREST_EXACT + 1));

// The CPU rounds positions to 1/32 of a pixel, so the matrix holds only multiples of 1/8.
CUDA_TEST_P(Warp, EqualsTheCpusByMatrixAndByMaps)
{
    const Mat src = noise();
    const Mat inverse(Matx33d(0.875, 0.25, -9.5, -0.25, 1.125, 7.375, 0, 0, 1));
    const int flags = INTER_LINEAR | WARP_INVERSE_MAP;
    Mat expected;
    cv::warpAffine(src, expected, inverse.rowRange(0, 2), src.size(), flags, variant());

    cuda::GpuMat affine;
    warpcv::warpAffine(onDevice(src), affine, inverse.rowRange(0, 2), src.size(), flags, variant());
    EXPECT_MAT_NEAR(expected, affine, rounding());

    cuda::GpuMat perspective;
    warpcv::warpPerspective(onDevice(src), perspective, inverse, src.size(), flags, variant());
    EXPECT_MAT_NEAR(expected, perspective, rounding());

    cuda::GpuMat xs;
    cuda::GpuMat ys;
    cuda::GpuMat remapped;
    warpcv::buildWarpPerspectiveMaps(inverse, true, src.size(), xs, ys);
    warpcv::remap(onDevice(src), remapped, xs, ys, INTER_LINEAR, variant());
    EXPECT_MAT_NEAR(expected, remapped, rounding());
}

CUDA_TEST_P(Warp, AHalfTurnFlipsBothAxes)
{
    const Mat src = noise();
    cuda::GpuMat result;
    warpcv::rotate(onDevice(src), result, src.size(), 180, src.cols - 1, src.rows - 1);
    Mat expected;
    cv::flip(src, expected, -1);
    EXPECT_MAT_NEAR(expected, result, rounding());
}

INSTANTIATE_IMAGE_TEST(Warp, testing::Values(CV_8UC1, CV_8UC3, CV_16UC2, CV_32FC4),
                       testing::Range<int>(BORDER_CONSTANT, BORDER_REFLECT_101 + 1));

CUDA_TEST_P(Pyramid, EqualsTheCpus)
{
    const Mat src = noise({variant(), 77});
    cuda::GpuMat result;
    Mat expected;
    warpcv::pyrDown(onDevice(src), result);
    cv::pyrDown(src, expected);
    EXPECT_MAT_NEAR(expected, result, rounding());
    warpcv::pyrUp(onDevice(src), result);
    cv::pyrUp(src, expected);
    EXPECT_MAT_NEAR(expected, result, rounding());
}

INSTANTIATE_IMAGE_TEST(Pyramid, testing::Values(CV_8UC1, CV_8UC3, CV_16SC2, CV_32FC4),
                       testing::Values(113, 128));

} // namespace
} // namespace opencv_test

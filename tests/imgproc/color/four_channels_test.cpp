// SPDX-License-Identifier: Apache-2.0
// swapChannels, gammaCorrection and alphaComp.
#include "imgproc/color/reference.hpp"
#include "support/checks.hpp"
#include "support/images.hpp"

#include <opencv2/warpcv.hpp>

namespace {

using namespace support;
using cv::Mat;
using cv::cuda::GpuMat;
namespace warpcv = cv::warpcv;

// The generic suites try one order, and cannot count its launches.
TEST(SwapChannels, AnyOrderAtEveryWidthAndOffset)
{
    cv::RNG random(24);
    cv::cuda::Stream stream;
    for (int width = 1; width <= 130; ++width) {
        const Mat pixels = randomImage(random, {width, 3}, CV_8UC4);
        const cv::Vec4i order(random(4), random(4), random(4), random(4));
        Mat expected = pixels.clone();
        cv::mixChannels(pixels, expected, {order[0], 0, order[1], 1, order[2], 2, order[3], 3});
        const GuardedImage image(pixels, {width % 2 * random.uniform(1, 17), -4 * width & 15, 0});
        ASSERT_TRUE(onlyLaunchesOnce(
            stream, [&] { warpcv::swapChannels(image.view(), order.val, stream); }));
        ASSERT_TRUE(identical(Mat(image.view()), expected)) << width;
        ASSERT_TRUE(image.guardsIntact()) << width;
    }
}

TEST(SwapChannels, AHostImageIsChangedInPlace)
{
    Mat image(2, 3, CV_8UC4, {1, 2, 3, 4});
    warpcv::swapChannels(image, cv::Vec4i(3, 3, 0, 1).val);
    EXPECT_TRUE(identical(image, Mat(2, 3, CV_8UC4, {4, 4, 1, 2})));
}

TEST(SwapChannels, BadArgumentsLeaveTheImageAlone)
{
    const GuardedImage image({4, 4}, CV_8UC4);
    const cv::Vec4i order(0, 1, 2, 3);
    EXPECT_TRUE(refuses([&] { warpcv::swapChannels(image.view(), cv::Vec4i(0, 1, 2, 4).val); },
                        "dstOrder[3]"));
    EXPECT_TRUE(refuses([&] { warpcv::swapChannels(image.view(), nullptr); }, "null"));
    EXPECT_TRUE(
        refuses([&] { warpcv::swapChannels(image.view().reshape(2), order.val); }, "CV_8UC2"));
    EXPECT_TRUE(refuses([&] { warpcv::swapChannels(GpuMat(), order.val); }, "empty"));
    EXPECT_TRUE(image.untouched());
}

TEST(GammaCorrection, FollowsBt709AndKeepsBlackWhiteAndAlpha)
{
    cv::Mat_<cv::Vec4b> ramp(1, 256);
    ramp.forEach([](cv::Vec4b& value, const int* at) { value = cv::Vec4b::all(at[1]); });
    for (const bool forward : {true, false}) {
        cv::Mat_<cv::Vec4b> result;
        warpcv::gammaCorrection(ramp, result, forward);
        EXPECT_TRUE(withinRounding(result, referenceGamma(ramp, forward)));
        EXPECT_EQ(result(0), ramp(0));
        EXPECT_EQ(result(255), ramp(255));
        EXPECT_EQ(result(50), forward ? cv::Vec4b(109, 109, 109, 50) : cv::Vec4b(13, 13, 13, 50));
    }
}

TEST(AlphaComp, EveryOperatorAndDepth)
{
    cv::RNG random(25);
    const std::pair<int, double> depthsAndTolerances[] = {
        {CV_8U, 1}, {CV_16U, 1}, {CV_32S, 2}, {CV_32F, 1e-6}};
    for (const auto& [depth, tolerance] : depthsAndTolerances) {
        const Mat upper = randomLayer(random, {67, 19}, depth);
        const Mat lower = randomLayer(random, {67, 19}, depth);
        for (int op = warpcv::ALPHA_OVER; op <= warpcv::ALPHA_PREMUL; ++op) {
            GpuMat below = uploadAsRoi(random, lower);
            warpcv::alphaComp(GpuMat(upper), below, below, op);
            EXPECT_TRUE(within(Mat(below), referenceAlphaComp(upper, lower, op), tolerance))
                << depth << ", " << op;
        }
    }
}

TEST(AlphaComp, BadArgumentsLeaveTheOutputAlone)
{
    const GpuMat upper(4, 4, CV_8UC4);
    const GuardedImage output({4, 4}, CV_8UC4);
    const auto refused = [&](const GpuMat& lower, int op, const char* cause) {
        return refuses([&] { warpcv::alphaComp(upper, lower, output.view(), op); }, cause);
    };
    EXPECT_TRUE(refused(upper, 13, "alpha_op"));
    EXPECT_TRUE(refused(GpuMat(4, 5, CV_8UC4), 0, "img2 is 5x4"));
    EXPECT_TRUE(refused(GpuMat(4, 4, CV_16UC4), 0, "img2 is CV_16UC4"));
    EXPECT_TRUE(output.untouched());
}

} // namespace

// SPDX-License-Identifier: Apache-2.0
#include "imgproc/smoothing/reference.hpp"
#include "support/checks.hpp"
#include "support/images.hpp"
#include "support/kernel_choice.hpp"
#include "support/scenes.hpp"

#include <gtest/gtest.h>
#include <opencv2/warpcv.hpp>

namespace {

using namespace cv;
using namespace support;
using cuda::GpuMat;

TEST(BilateralHoles, DoNotSpreadAndNansAreFilledAsOnTheCpu)
{
    for (const int type : {CV_32FC1, CV_32FC3}) {
        cv::Mat depths(40, 50, type);
        cv::theRNG().fill(depths, cv::RNG::UNIFORM, 1, 3);
        depths.ptr<float>(20, 25)[0] = NAN;
        cv::Mat actual;
        cv::Mat expected;
        cv::warpcv::bilateralFilter(depths, actual, 5, 0.5, 2);
        cv::bilateralFilter(depths, expected, 5, 0.5, 2);
        EXPECT_TRUE(support::withinRounding(actual, expected));

        // Only the edge of a larger hole is filled. An infinity stays, and affects no other pixel.
        depths(cv::Rect(5, 5, 7, 7)) = cv::Scalar::all(NAN);
        depths.ptr<float>(30, 40)[0] = INFINITY;
        cv::warpcv::bilateralFilter(depths, actual, 5, 0.5, 2);
        EXPECT_EQ(actual.ptr<float>(30, 40)[0], INFINITY);
        const cv::Mat finite = actual.reshape(1) < 4;
        EXPECT_EQ(finite.total() - cv::countNonZero(finite), 3U * 3 * depths.channels() + 1);
    }
}

TEST(Bilateral, EqualsTheCpus)
{
    RNG random(1);
    for (const int type : {CV_8UC1, CV_8UC3, CV_32FC1, CV_32FC3}) {
        Mat src;
        randomScene(random, {75, 51}, CV_MAT_CN(type)).convertTo(src, type);
        for (const int size : {-1, 1, 4, 9, 11}) {
            Mat expected;
            Mat actual;
            cv::bilateralFilter(src, expected, size, 25, 2.2);
            warpcv::bilateralFilter(src, actual, size, 25, 2.2F);
            EXPECT_TRUE(withinRounding(actual, expected)) << typeToString(type) << ' ' << size;
        }
    }
}

TEST(Bilateral, EveryDepthAndBorder)
{
    RNG random(2);
    for (const int depth : {CV_8U, CV_8S, CV_16U, CV_16S, CV_16F, CV_32F}) {
        for (int border = BORDER_CONSTANT; border <= BORDER_REFLECT_101; ++border) {
            const Mat src = randomImage(random, randomSize(random, 45),
                                        CV_MAKETYPE(depth, random.uniform(1, 5)));
            const int radius = random.uniform(1, 7);
            const float sigma = depth == CV_16U || depth == CV_16S ? 30000 : 120;
            Mat actual;
            warpcv::bilateralFilter(uploadAsRoi(random, src), actual, 2 * radius + 1, sigma, 3,
                                    border);
            EXPECT_TRUE(withinRounding(actual, referenceBilateral(src, radius, sigma, 3, border)))
                << typeToString(src.type()) << ", border " << border;
        }
    }
}

TEST(Bilateral, ADiscThatNoTileHolds)
{
    const Mat src = randomImage(theRNG(), {9, 7}, CV_32FC4);
    Mat actual;
    warpcv::bilateralFilter(src, actual, 61, 300, 20);
    // Each result is a float sum of 2,821 taps.
    EXPECT_TRUE(withinShare(actual, referenceBilateral(src, 30, 300, 20, BORDER_DEFAULT), 1e-5));
}

TEST(Bilateral, ADiscInPiecesGivesTheSameBytesAsAWholeOne)
{
    RNG random(3);
    // Each disc fits in a tile. Those of three and four channels are higher than a piece of 8U.
    for (const auto& [type, radius] :
         {std::pair(CV_8UC1, 5), std::pair(CV_8UC2, 3), std::pair(CV_8UC3, 34),
          std::pair(CV_8UC4, 24), std::pair(CV_16SC2, 9), std::pair(CV_32FC1, 12)}) {
        const cuda::GpuMat src = uploadAsRoi(random, randomImage(random, {35, 34}, type));
        const int border = random.uniform(BORDER_CONSTANT, BORDER_REFLECT_101 + 1);
        Mat whole;
        Mat inPieces;
        warpcv::bilateralFilter(src, whole, 2 * radius + 1, 200, 20, border);
        const KernelChoice unstaged({0, false});
        warpcv::bilateralFilter(src, inPieces, 2 * radius + 1, 200, 20, border);
        EXPECT_TRUE(identical(inPieces, whole)) << typeToString(type) << ", border " << border;
    }
}

TEST(Bilateral, ExtremeSigmas)
{
    const Mat src = randomImage(theRNG(), {20, 9}, CV_8UC3);
    Mat actual;
    warpcv::bilateralFilter(src, actual, 5, 1e-40F, 1e-40F);
    EXPECT_TRUE(identical(actual, src));
    warpcv::bilateralFilter(src, actual, 5, FLT_MAX, FLT_MAX);
    EXPECT_TRUE(
        withinRounding(actual, referenceBilateral(src, 2, FLT_MAX, FLT_MAX, BORDER_DEFAULT)));
    EXPECT_TRUE(refuses([&] { warpcv::bilateralFilter(src, actual, 5, NAN, 1); }, "sigma_color"));
    EXPECT_TRUE(refuses([&] { warpcv::bilateralFilter(src, actual, 0, 1, 1e9); }, "sigma_spatial"));
    EXPECT_TRUE(refuses([&] { warpcv::bilateralFilter(src, actual, 4001, 1, 1); }, "kernel_size"));
    EXPECT_TRUE(refuses([&] { warpcv::bilateralFilter(src, actual, 3, 1, 1, 9); }, "borderMode"));
}

TEST(MeanShift, FollowsItsCriteria)
{
    RNG random(3);
    const Mat src = randomScene(random, {70, 40}, 4);
    const auto expectModes = [&](const TermCriteria& criteria, int iterations, float epsilon) {
        Mat colours;
        Mat places;
        warpcv::meanShiftProc(uploadAsRoi(random, src), colours, places, 6, 25, criteria);
        const ShiftedModes expected = referenceMeanShift(src, 6, 25, iterations, epsilon);
        EXPECT_TRUE(identical(colours, expected.colours)) << iterations;
        EXPECT_TRUE(identical(places, expected.places)) << iterations;
    };
    expectModes({0, 50, 50}, 5, 1);
    expectModes({TermCriteria::MAX_ITER, -3, 0}, 1, 1);
    expectModes({TermCriteria::MAX_ITER + TermCriteria::EPS, 20, 0}, 20, 0);
    expectModes({TermCriteria::MAX_ITER + TermCriteria::EPS, INT_MAX, 6}, 100, 6);
}

TEST(MeanShift, SegmentsTakeTheirMeansAndSmallOnesAreAbsorbed)
{
    Mat src(30, 40, CV_8UC4, Scalar(10, 20, 30, 7));
    src.colRange(20, 40) = Scalar(200, 100, 50, 7);
    Mat expected = src + Scalar(0, 0, 0, 255);
    const Rect speck(5, 5, 2, 3);
    src(speck) = Scalar(110, 220, 30, 7);
    Mat actual;
    warpcv::meanShiftSegmentation(src, actual, 4, 10, 6);
    EXPECT_TRUE(identical(actual, src + Scalar(0, 0, 0, 255)));

    expected.colRange(0, 20) = Scalar(11, 22, 30, 255);
    GpuMat onDevice(src);
    warpcv::meanShiftSegmentation(onDevice, onDevice, 4, 10, 7);
    EXPECT_TRUE(identical(Mat(onDevice), expected));
}

TEST(MeanShift, BadArguments)
{
    const GpuMat src(Mat::zeros(4, 4, CV_8UC4));
    GpuMat dst;
    GpuMat places;
    EXPECT_TRUE(refuses([&] { warpcv::meanShiftFiltering(src, dst, -1, 5); }, "sp"));
    EXPECT_TRUE(refuses([&] { warpcv::meanShiftFiltering(src, dst, 1, -5); }, "sr"));
    EXPECT_TRUE(refuses(
        [&] {
            warpcv::meanShiftFiltering(src, dst, 1, 5, {TermCriteria::EPS, 1, NAN});
        },
        "epsilon"));
    EXPECT_TRUE(refuses([&] { warpcv::meanShiftProc(src, dst, dst, 1, 5); }, "overlaps"));
    EXPECT_TRUE(refuses(
        [&] { warpcv::meanShiftProc(GpuMat(1, 32768, CV_8UC4), dst, places, 1, 5); }, "32767"));
    EXPECT_TRUE(dst.empty());
}

} // namespace

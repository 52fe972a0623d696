// SPDX-License-Identifier: Apache-2.0
#include "imgproc/matching/reference.hpp"
#include "support/checks.hpp"
#include "support/images.hpp"
#include "support/kernel_choice.hpp"

#include <gtest/gtest.h>
#include <opencv2/warpcv.hpp>

namespace {

using namespace cv;
using namespace support;
using cuda::GpuMat;

Mat scoresOf(const Mat& image, const Mat& templ, int method)
{
    Mat scores;
    warpcv::createTemplateMatching(image.type(), method)
        ->match(uploadAsRoi(theRNG(), image), uploadAsRoi(theRNG(), templ), scores);
    return scores;
}

void expectEveryMethod(Size places, Size templSize, int type, double share)
{
    RNG random(1);
    const Mat image = randomImage(random, places + templSize - Size(1, 1), type);
    const Mat templ = image({places / 2, templSize}).clone();
    for (int method = TM_SQDIFF; method <= TM_CCOEFF_NORMED; ++method)
        EXPECT_TRUE(withinShare(scoresOf(image, templ, method),
                                referenceMatch(image, templ, method), share))
            << typeToString(type) << ", method " << method << ", " << templSize;
}

TEST(Matching, EveryMethodAndTypeTapByTap)
{
    const KernelChoice tapByTap({0, true});
    for (int channels = 1; channels <= 4; ++channels) {
        expectEveryMethod({70, 67}, {5, 2}, CV_8UC(channels), 5e-7);
        expectEveryMethod({3, 2}, {45, 35}, CV_8UC(channels), 5e-7);
        expectEveryMethod({70, 35}, {2, 5}, CV_32FC(channels), 1e-5);
        expectEveryMethod({3, 2}, {11, 35}, CV_32FC(channels), 1e-5);
    }
}

TEST(Matching, LargeTemplatesBySpectra)
{
    expectEveryMethod({9, 5}, {90, 80}, CV_8UC1, 1e-4);
    expectEveryMethod({9, 5}, {60, 50}, CV_32FC3, 1e-4);
    // This template's sums of squares do not fit in 32 bits.
    expectEveryMethod({3, 4}, {260, 250}, CV_8UC4, 1e-4);
}

TEST(Matching, TheReferenceIsTheCpus)
{
    const Mat image = randomImage(theRNG(), {30, 20}, CV_8UC3);
    const Mat templ = randomImage(theRNG(), {6, 5}, CV_8UC3);
    for (int method = TM_SQDIFF; method <= TM_CCOEFF_NORMED; ++method) {
        Mat cpus;
        matchTemplate(image, templ, cpus, method);
        EXPECT_TRUE(withinShare(referenceMatch(image, templ, method), cpus, 1e-4)) << method;
    }
}

TEST(Matching, AFaintPatternOnABrightGroundMatchesExactly)
{
    const Mat image = randomImage(theRNG(), {60, 50}, CV_8U) / 128 + 250;
    const Rect place(21, 9, 32, 32);
    EXPECT_EQ(scoresOf(image, image(place), TM_SQDIFF).at<float>(place.tl()), 0);
    EXPECT_NEAR(scoresOf(image, image(place), TM_CCOEFF_NORMED).at<float>(place.tl()), 1, 1e-6);
}

TEST(Matching, FlatWindowsScoreNothing)
{
    for (const int depth : {CV_8U, CV_32F}) {
        const Mat templ = randomImage(theRNG(), {7, 3}, depth);
        const Mat grey(9, 20, depth, Scalar(77.7));
        const Mat black = Mat::zeros(grey.size(), depth);
        const Mat zeros = Mat::zeros(7, 14, CV_32F);
        EXPECT_TRUE(identical(scoresOf(grey, templ, TM_CCOEFF_NORMED), zeros));
        EXPECT_TRUE(identical(scoresOf(black, templ, TM_CCORR_NORMED), zeros));
        EXPECT_TRUE(identical(scoresOf(black, templ, TM_SQDIFF_NORMED), zeros + 1));
    }
}

TEST(Matching, DarkFlatWindowsBesideBrightOnesScoreNothing)
{
    for (const double dark : {0.01, 0.001}) {
        Mat image(40, 80, CV_32F, Scalar(dark));
        randu(image.colRange(0, 16), 0, 1);
        const Mat scores = scoresOf(image, image({2, 2, 8, 8}), TM_CCOEFF_NORMED);
        EXPECT_EQ(countNonZero(scores.colRange(16, scores.cols)), 0) << dark;
        EXPECT_NEAR(scores.at<float>(2, 2), 1, 1e-5);
    }
}

TEST(Matching, AnObjectServesAnyChannelCountOfItsDepth)
{
    Mat image(20, 24, CV_8UC3);
    cv::randu(image, 0, 256);
    const Mat templ = image({3, 4, 6, 5}).clone();
    const auto forGrey = warpcv::createTemplateMatching(CV_8UC1, TM_CCOEFF_NORMED);
    Mat scores;
    forGrey->match(image, templ, scores);
    EXPECT_EQ(cv::norm(scores, scoresOf(image, templ, TM_CCOEFF_NORMED), cv::NORM_INF), 0);
    const Mat floats = Mat::zeros(5, 6, CV_32F);
    EXPECT_TRUE(refuses([&] { forGrey->match(floats, floats, scores); }, "CV_8U"));
}

TEST(Matching, BadArguments)
{
    const Mat image = Mat::zeros(5, 6, CV_8U);
    EXPECT_TRUE(refuses([&] { scoresOf(image, image.t(), TM_CCORR); }, "must fit"));
    EXPECT_TRUE(refuses([&] { scoresOf(image, Mat_<float>(image), TM_CCORR); }, "templ"));
    EXPECT_TRUE(refuses([&] { scoresOf(image, image, 6); }, "method"));
    EXPECT_TRUE(refuses([] { warpcv::createTemplateMatching(CV_16U, 0); }, "srcType"));
    EXPECT_TRUE(refuses(
        [] {
            warpcv::createTemplateMatching(CV_8U, 0, {-1, 0});
        },
        "user_block_size"));
}

} // namespace

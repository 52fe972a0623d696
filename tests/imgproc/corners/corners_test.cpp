// SPDX-License-Identifier: Apache-2.0
#include "support/checks.hpp"
#include "support/images.hpp"
#include "support/scenes.hpp"

#include <gtest/gtest.h>
#include <opencv2/warpcv.hpp>

namespace {

using namespace cv;
using namespace support;
using cuda::GpuMat;

TEST(Corners, ResponsesEqualTheCpus)
{
    RNG random(1);
    const Mat scene = randomScene(random, {135, 70});
    for (const int block : {1, 2, 3, 7, 16, 17}) {
        for (const int ksize : {-1, 0, 1, 3, 5, 7, 9}) {
            const int border = pick(
                random, {BORDER_CONSTANT, BORDER_REPLICATE, BORDER_REFLECT, BORDER_REFLECT_101});
            Mat src;
            scene({{}, random.uniform(0, 3) == 0 ? Size(9, 6) : scene.size()})
                .convertTo(src, pick(random, {CV_8U, CV_32F}));
            SCOPED_TRACE(
                format("block %d, ksize %d, border %d, width %d", block, ksize, border, src.cols));
            Mat expected;
            Mat actual;
            cornerHarris(src, expected, block, ksize, 0.1, border);
            warpcv::createHarrisCorner(src.type(), block, ksize, 0.1, border)->compute(src, actual);
            EXPECT_TRUE(withinShare(actual, expected, 1e-4));
            // A one-pixel block has a smaller eigenvalue of 0, leaving only rounding error.
            cornerMinEigenVal(src, expected, block + 1, ksize, border);
            warpcv::createMinEigenValCorner(src.type(), block + 1, ksize, border)
                ->compute(src, actual);
            EXPECT_TRUE(withinShare(actual, expected, 1e-4));
        }
    }
}

TEST(Corners, OtherDepthsAreTakenAsFloats)
{
    const Mat src = randomImage(theRNG(), {40, 30}, CV_16U);
    Mat expected;
    Mat actual;
    cornerMinEigenVal(Mat_<float>(src), expected, 3);
    warpcv::createMinEigenValCorner(CV_16U, 3, 3)->compute(src, actual);
    EXPECT_TRUE(withinShare(actual, expected, 1e-5));
}

TEST(Corners, GoodFeaturesEqualTheCpus)
{
    RNG random(2);
    const Mat src = randomScene(random, {260, 180});
    const Mat mask = randomSpeckles(random, src.size(), 0.5);
    for (const bool harris : {false, true}) {
        for (const double distance : {0.0, 1.5, 12.0}) {
            std::vector<Point2f> expected;
            std::vector<Point2f> actual;
            goodFeaturesToTrack(src, expected, 60, 0.01, distance, noArray(), 3, harris);
            const auto detector =
                warpcv::createGoodFeaturesToTrackDetector(CV_8U, 60, 0.01, distance, 3, harris);
            detector->detect(uploadAsRoi(random, src), actual);
            EXPECT_EQ(actual, expected) << harris << ' ' << distance;
            goodFeaturesToTrack(src, expected, 10, 0.01, distance, mask, 3, harris);
            detector->setMaxCorners(10);
            detector->detect(src, actual, mask);
            EXPECT_EQ(actual, expected) << harris << ' ' << distance;
        }
    }
}

// cv::cuda keeps an arbitrary twentieth of the pixels.
TEST(Corners, NoCandidateIsLostWhereMostPixelsAreOne)
{
    Mat cell = Mat::zeros(3, 3, CV_8U);
    cell({0, 0, 1, 1}) = 255;
    const Mat src = repeat(cell, 30, 40);
    Mat_<float> responses;
    Mat highest;
    warpcv::createMinEigenValCorner(CV_8U, 3, 3)->compute(src, responses);
    dilate(responses, highest, Mat());
    std::vector<Point> peaks;
    findNonZero((responses == highest)({1, 1, src.cols - 2, src.rows - 2}), peaks);
    ASSERT_GT(peaks.size(), 2500U);
    std::vector<Point2f> expected;
    std::for_each(peaks.rbegin(), peaks.rend(),
                  [&](Point peak) { expected.emplace_back(peak + Point(1, 1)); });
    std::stable_sort(expected.begin(), expected.end(),
                     [&](Point a, Point b) { return responses(a) > responses(b); });
    const auto detector = warpcv::createGoodFeaturesToTrackDetector(CV_8U);
    for (const int most : {-1, 0, 2500, 5}) {
        std::vector<Point2f> actual;
        detector->setMaxCorners(most);
        detector->detect(src, actual);
        expected.resize(most > 0 ? most : expected.size());
        EXPECT_EQ(actual, expected) << most;
    }
}

TEST(Corners, AFlatImageReleasesTheOutput)
{
    GpuMat corners(1, 9, CV_32FC2);
    warpcv::createGoodFeaturesToTrackDetector(CV_8U)->detect(Mat(Mat::ones(20, 20, CV_8U)),
                                                             corners);
    EXPECT_TRUE(corners.empty());
}

TEST(Corners, BadArguments)
{
    EXPECT_TRUE(refuses([] { warpcv::createHarrisCorner(CV_8UC3, 3, 3, 0); }, "srcType"));
    EXPECT_TRUE(refuses([] { warpcv::createHarrisCorner(CV_8U, 0, 3, 0); }, "blockSize"));
    EXPECT_TRUE(refuses([] { warpcv::createHarrisCorner(CV_8U, 3, 4, 0); }, "ksize"));
    EXPECT_TRUE(refuses([] { warpcv::createHarrisCorner(CV_8U, 3, 3, NAN); }, "k is"));
    EXPECT_TRUE(
        refuses([] { warpcv::createMinEigenValCorner(CV_8U, 3, 3, BORDER_WRAP); }, "borderType"));
    EXPECT_TRUE(
        refuses([] { warpcv::createGoodFeaturesToTrackDetector(CV_8U, -1); }, "maxCorners"));
    EXPECT_TRUE(
        refuses([] { warpcv::createGoodFeaturesToTrackDetector(CV_8U, 1, 0); }, "qualityLevel"));
    EXPECT_TRUE(
        refuses([] { warpcv::createGoodFeaturesToTrackDetector(CV_8U)->setMinDistance(NAN); },
                "minDistance"));
}

} // namespace

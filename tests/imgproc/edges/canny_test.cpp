// SPDX-License-Identifier: Apache-2.0
#include "imgproc/edges/reference.hpp"
#include "support/checks.hpp"
#include "support/images.hpp"
#include "support/scenes.hpp"

#include <gtest/gtest.h>
#include <opencv2/warpcv.hpp>

namespace {

using namespace cv;
using namespace support;
using cuda::GpuMat;

Mat edgesOf(const Mat& src, double low, double high, int aperture = 3, bool euclidean = false)
{
    Mat edges;
    warpcv::createCannyEdgeDetector(low, high, aperture, euclidean)
        ->detect(uploadAsRoi(theRNG(), src), edges);
    return edges;
}

TEST(CannyEdges, EveryApertureAndNorm)
{
    RNG random(1);
    const Mat src = randomScene(random, {290, 100});
    const std::pair<int, double> gains[] = {{1, 0.3}, {3, 1}, {-1, 4}, {5, 12}, {7, 160}};
    for (const auto& [aperture, gain] : gains) {
        for (const bool euclidean : {false, true}) {
            const Mat expected =
                referenceCanny(src, 20.1 * gain, 300.1 * gain, aperture, euclidean);
            EXPECT_GT(countNonZero(expected), 500);
            EXPECT_TRUE(
                identical(edgesOf(src, 20.1 * gain, 300.1 * gain, aperture, euclidean), expected))
                << aperture << ' ' << euclidean;
        }
    }
}

TEST(CannyEdges, DifferFromTheCpusOnlyInTheRimAndTies)
{
    RNG random(2);
    const Mat src = randomScene(random, {250, 150});
    Mat cpus;
    cv::Canny(src, cpus, 50, 100);
    const Rect inner(1, 1, src.cols - 2, src.rows - 2);
    const Mat edges = edgesOf(src, 100, 50);
    EXPECT_LT(countNonZero(edges(inner) != cpus(inner)), countNonZero(cpus) / 50);
    EXPECT_EQ(countNonZero(edges), countNonZero(edges(inner)));
}

TEST(CannyEdges, OneStrongSpotKeepsAWeakEdgeThatWindsThroughEveryTile)
{
    Mat src = Mat::zeros(150, 560, CV_8U);
    for (int x = 0; x < src.cols; ++x)
        src.col(x).rowRange(0, cvRound(75 + 65 * std::sin(x / 16.0))) = 40;
    GaussianBlur(src, src, {7, 7}, 0);
    EXPECT_EQ(countNonZero(edgesOf(src, 10, 300)), 0);
    src.colRange(src.cols - 20, src.cols) *= 6;
    const Mat edges = edgesOf(src, 10, 300);
    EXPECT_TRUE(identical(edges, referenceCanny(src, 10, 300)));
    EXPECT_GT(countNonZero(edges.col(1)), 0);
}

TEST(CannyEdges, DerivativesOfEachDepthGiveTheSame)
{
    RNG random(3);
    const Mat src = randomScene(random, {130, 70});
    for (const int depth : {CV_16S, CV_32S, CV_32F}) {
        Mat dx;
        Mat dy;
        spatialGradient(src, dx, dy, 3, BORDER_REPLICATE);
        dx.convertTo(dx, depth);
        dy.convertTo(dy, depth);
        Mat edges;
        warpcv::createCannyEdgeDetector(30, 200)->detect(dx, dy, edges);
        EXPECT_TRUE(identical(edges, edgesOf(src, 30, 200))) << depthToString(depth);
    }
}

TEST(CannyEdges, BadArguments)
{
    const Mat src = Mat::zeros(5, 5, CV_8U);
    Mat edges;
    EXPECT_TRUE(refuses([&] { edgesOf(src, 1, 2, 4); }, "apperture_size"));
    EXPECT_TRUE(refuses([&] { edgesOf(src, NAN, 2); }, "low_thresh"));
    EXPECT_TRUE(refuses(
        [&] {
            warpcv::createCannyEdgeDetector(1, 2)->detect(Mat_<int>(src), Mat_<int>(src.row(0)),
                                                          edges);
        },
        "dy"));
}

} // namespace

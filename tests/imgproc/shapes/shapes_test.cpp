// SPDX-License-Identifier: Apache-2.0
#include "imgproc/shapes/reference.hpp"
#include "support/checks.hpp"
#include "support/images.hpp"

#include <gtest/gtest.h>
#include <opencv2/warpcv.hpp>

namespace {

using namespace cv;
using namespace support;
using cuda::GpuMat;

testing::AssertionResult labelledRightly(const Mat& src)
{
    for (const int connectivity : {4, 8}) {
        Mat labels;
        warpcv::connectedComponents(src, labels, connectivity);
        if (auto verdict = identical(labels, referenceLabels(src, connectivity)); !verdict)
            return verdict << ", with connectivity " << connectivity;
    }
    return testing::AssertionSuccess();
}

TEST(Components, SpecklesOfEveryDensityAcrossTiles)
{
    RNG random(1);
    for (const double share : {0.0, 0.1, 0.4, 0.5, 0.6, 0.9, 1.0})
        EXPECT_TRUE(labelledRightly(randomSpeckles(random, {600, 110}, share))) << share;
}

TEST(Components, SerpentsAndChessboards)
{
    Mat serpent = Mat::zeros(131, 530, CV_8U);
    for (int x = 0; x < serpent.cols; ++x)
        (x % 2 == 0 ? serpent.col(x) : serpent.col(x).row(x % 4 == 1 ? 0 : serpent.rows - 1)) = 1;
    EXPECT_TRUE(labelledRightly(serpent));
    EXPECT_TRUE(labelledRightly(serpent.t()));
    EXPECT_TRUE(labelledRightly(repeat(Mat::eye(2, 2, CV_8U), 35, 140)));
    Mat slant = Mat::eye(300, 300, CV_8U);
    EXPECT_TRUE(labelledRightly(slant));
    flip(slant, slant, 1);
    EXPECT_TRUE(labelledRightly(slant.colRange(12, 300)));
}

TEST(Components, NegativeBytesAreForeground)
{
    Mat labels;
    warpcv::connectedComponents(Matx<schar, 1, 4>(-128, 0, -1, 1), labels, 8, CV_32S,
                                warpcv::CCL_BKE);
    EXPECT_TRUE(identical(labels, Mat(Matx<int, 1, 4>(1, 0, 3, 3))));
}

TEST(Components, BadArguments)
{
    const Mat src = Mat::ones(3, 3, CV_8U);
    Mat labels;
    EXPECT_TRUE(refuses([&] { warpcv::connectedComponents(src, labels, 6); }, "connectivity"));
    EXPECT_TRUE(refuses([&] { warpcv::connectedComponents(src, labels, 8, CV_16U); }, "ltype"));
    EXPECT_TRUE(labels.empty());
}

TEST(SpatialMoments, EveryDepthAndPrecision)
{
    RNG random(2);
    for (const int depth : {CV_8U, CV_8S, CV_16U, CV_16S, CV_32S, CV_16F, CV_32F, CV_64F}) {
        Mat src;
        randomSpeckles(random, {403, 90}, 0.7).convertTo(src, depth, 0.37);
        for (const bool binary : {false, true}) {
            const Mat_<double> expected = referenceMoments(src, binary);
            for (const int type : {CV_32F, CV_64F}) {
                Mat actual;
                warpcv::spatialMoments(src, actual, binary, warpcv::THIRD_ORDER_MOMENTS, type);
                ASSERT_EQ(actual.type(), type);
                const Mat_<double> ratios = Mat_<double>(actual) / expected;
                EXPECT_TRUE(within(ratios, Mat::ones(1, 10, CV_64F), type == CV_32F ? 2e-7 : 1e-13))
                    << depthToString(depth) << ' ' << binary;
            }
        }
    }
}

TEST(SpatialMoments, OrdersAndLongerOutputs)
{
    const Mat src = randomImage(theRNG(), {50, 20}, CV_8U);
    EXPECT_EQ(warpcv::numMoments(warpcv::FIRST_ORDER_MOMENTS), 3);
    EXPECT_EQ(warpcv::numMoments(warpcv::SECOND_ORDER_MOMENTS), 6);
    EXPECT_EQ(warpcv::numMoments(warpcv::THIRD_ORDER_MOMENTS), 10);
    GpuMat longer(Mat::ones(1, 14, CV_64F));
    warpcv::spatialMoments(src, longer, false, warpcv::SECOND_ORDER_MOMENTS);
    Mat expected = Mat::zeros(1, 14, CV_64F);
    referenceMoments(src, false).colRange(0, 6).copyTo(expected.colRange(0, 6));
    EXPECT_TRUE(identical(Mat(longer), expected));
    Mat onHost = Mat::ones(1, 14, CV_64F);
    warpcv::spatialMoments(src, onHost, false, warpcv::SECOND_ORDER_MOMENTS);
    EXPECT_TRUE(identical(onHost, expected));

    const Moments cpus = cv::moments(src);
    const Moments converted =
        warpcv::convertSpatialMoments(Mat(longer), warpcv::SECOND_ORDER_MOMENTS, CV_64F);
    EXPECT_EQ(converted.nu11, cpus.nu11);
    EXPECT_EQ(converted.m30, 0);
    EXPECT_EQ(warpcv::moments(GpuMat(src)).nu21, cpus.nu21);
}

TEST(SpatialMoments, BadArguments)
{
    const Mat three = Mat::ones(1, 3, CV_64F);
    EXPECT_TRUE(refuses([&] { warpcv::numMoments({}); }, "order"));
    EXPECT_TRUE(refuses([&] { warpcv::moments(three, false, warpcv::FIRST_ORDER_MOMENTS, CV_32S); },
                        "momentsType"));
    EXPECT_TRUE(
        refuses([&] { warpcv::convertSpatialMoments(three, warpcv::SECOND_ORDER_MOMENTS, CV_64F); },
                "at least 6"));
    EXPECT_TRUE(
        refuses([&] { warpcv::convertSpatialMoments(three, warpcv::FIRST_ORDER_MOMENTS, CV_32F); },
                "CV_64FC1"));
}

} // namespace

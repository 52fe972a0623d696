// SPDX-License-Identifier: Apache-2.0
#include "support/backend.hpp"
#include "support/checks.hpp"
#include "support/images.hpp"
#include "support/scenes.hpp"

#include <cuda_runtime_api.h>
#include <opencv2/imgproc.hpp>
#include <opencv2/warpcv/disparity.hpp>

namespace {

using namespace cv;
using namespace support;
using cuda::GpuMat;

/// As stereoRectify gives it.
const Matx44d kReprojection(1, 0, 0, -30.5, 0, 1, 0, -11.25, 0, 0, 0, 700, 0, 0, 1 / 0.12, 0.3);

Mat4f pointsOf(const Mat1d& disparity, const Matx44d& q)
{
    Mat4f points(disparity.size());
    points.forEach([&](Vec4f& point, const int* at) {
        const Vec4d product = q * Vec4d(at[1], at[0], disparity(at[0], at[1]), 1);
        point = product / product[3];
    });
    return points;
}

TEST(Reprojection, EveryDepthOfMapAndMatrix)
{
    Mat1b whole(23, 70);
    randu(whole, 1, 100);
    const Mat expected = pointsOf(whole, kReprojection);
    Mat three;
    cvtColor(expected, three, COLOR_BGRA2BGR);
    for (const int depth : {CV_8U, CV_16U, CV_16S, CV_32S, CV_16F, CV_32F}) {
        Mat points;
        warpcv::reprojectImageTo3D(withDepth(whole, depth), points, kReprojection);
        EXPECT_TRUE(withinShare(points, expected, 1e-6));
        warpcv::reprojectImageTo3D(withDepth(whole, depth), points, Matx44f(kReprojection), 3);
        EXPECT_TRUE(withinShare(points, three, 1e-6));
    }
}

TEST(Reprojection, CallsOnTwoStreamsKeepTheirOwnMatrices)
{
    const Mat1b map(backend::isEmulator() ? 20 : 2000, 500, 7);
    const GpuMat disparity(map);
    cuda::Stream::Null().waitForCompletion();
    cuda::Stream streams[] = {cuda::Stream(cudaStreamNonBlocking),
                              cuda::Stream(cudaStreamNonBlocking)};
    const Matx44d matrices[] = {kReprojection, Matx44d::eye()};
    GpuMat points[2];
    for (int i = 0; i < 20; ++i)
        warpcv::reprojectImageTo3D(disparity, points[i / 19], matrices[i / 19], 4, streams[i / 19]);
    for (int i = 0; i < 2; ++i) {
        streams[i].waitForCompletion();
        EXPECT_TRUE(withinShare(Mat(points[i]), pointsOf(map, matrices[i]), 1e-6));
    }
}

TEST(DisparityColours, RunFromBlueToRedAndStayRed)
{
    const Mat1s map({1, 8}, {-60, 0, 60, 120, 150, 180, 240, 30000});
    const Mat4b expected({1, 8}, {{255, 0, 255, 255},
                                  {255, 0, 0, 255},
                                  {255, 255, 0, 255},
                                  {0, 255, 0, 255},
                                  {0, 255, 127, 255},
                                  {0, 255, 255, 255},
                                  {0, 0, 255, 255},
                                  {0, 0, 255, 255}});
    Mat colours;
    for (const int depth : {CV_16S, CV_32S, CV_32F}) {
        warpcv::drawColorDisp(withDepth(map, depth), colours, 240);
        EXPECT_TRUE(identical(colours, expected));
    }
    warpcv::drawColorDisp(Mat1f({1, 2}, {NAN, INFINITY}), colours, 64);
    EXPECT_TRUE(identical(colours, expected.colRange(6, 8)));
}

TEST(DisparityColours, AreTheHuesOfHsv)
{
    Mat1b map(1, 121);
    Mat3b hsv(map.size());
    for (int x = 0; x < map.cols; ++x) {
        map(x) = x;
        hsv(x) = Vec3b(120 - x, 255, 255);
    }
    Mat expected;
    cvtColor(hsv, expected, COLOR_HSV2BGR, 4);
    Mat colours;
    warpcv::drawColorDisp(map, colours, 120);
    EXPECT_TRUE(within(colours, expected, 1));
}

/// With the default thresholds, for 64 disparities.
int filteredAt(const Mat1i& map, const Mat3b& image, Point at, int radius)
{
    const int options[] = {map(at), map(at.y - 1, at.x), map(at.y, at.x - 1), map(at.y + 1, at.x),
                           map(at.y, at.x + 1)};
    if (std::all_of(options, options + 5,
                    [&](int option) { return std::abs(option - map(at)) < 6; }))
        return map(at);
    double costs[5] = {};
    const Rect window =
        Rect(at.x - radius, at.y - radius, 2 * radius + 1, 2 * radius + 1) & Rect({}, map.size());
    for (int i = 0; i < window.area(); ++i) {
        const Point other = window.tl() + Point(i % window.width, i / window.width);
        const double difference = norm(Vec3i(image(other)) - Vec3i(image(at)), NORM_INF);
        for (int j = 0; j < 5; ++j)
            costs[j] += std::min(std::abs(map(other) - options[j]), 13) *
                        std::exp(-difference * difference / 200 - norm(other - at) / (radius + 1));
    }
    return options[std::min_element(costs, costs + 5) - costs];
}

Mat filteredOnCpu(Mat1i map, const Mat3b& image, int radius, int iterations)
{
    for (int pass = 0; pass < 2 * iterations; ++pass) {
        const Mat1i before = map.clone();
        for (int y = 1; y < map.rows - 1; ++y) {
            for (int x = 2 - (y + pass) % 2; x < map.cols - 1; x += 2)
                map(y, x) = filteredAt(before, image, {x, y}, radius);
        }
    }
    return map;
}

TEST(DisparityFilter, RandomMapsEqualTheReferenceOnEveryRun)
{
    RNG random(13);
    for (const int radius : {1, 3, 6}) {
        const Mat picture = randomTexture(random, {67, 31}) / 4;
        const Mat3b colour = randomImage(random, picture.size(), CV_8UC3) / 8;
        const Mat map =
            withDepth(randomImage(random, picture.size(), CV_8U) / 6, radius == 3 ? CV_16S : CV_8U);
        Mat3b grey;
        cvtColor(picture, grey, COLOR_GRAY2BGR);
        const auto filter = warpcv::createDisparityBilateralFilter(64, radius, 2);
        GpuMat result(map);
        filter->apply(result, picture, result);
        const Mat first(result);
        filter->apply(map, picture, result);
        EXPECT_TRUE(identical(Mat(result), first));
        // The reference's doubles can break a tie between two disparities the other way.
        constexpr int kTies = 3;
        EXPECT_LE(countNonZero(Mat1i(first) != filteredOnCpu(map, grey, radius, 2)), kTies);
        filter->apply(map, colour, result);
        EXPECT_LE(countNonZero(Mat1i(Mat(result)) != filteredOnCpu(map, colour, radius, 2)), kTies);
    }
}

TEST(DisparityFilter, MovesAnEdgeToThatOfABlackAndWhiteImage)
{
    Mat1b image(20, 30, uchar{0});
    image.colRange(15, 30) = 255;
    Mat1b map(image.size(), 10);
    map.colRange(16, 30) = 40;
    Mat result;
    warpcv::createDisparityBilateralFilter()->apply(map, image, result);
    map({15, 1, 1, 18}) = 40;
    EXPECT_TRUE(identical(result, map));
}

TEST(DisparityMaps, Errors)
{
    const Mat1b map(4, 6, 1);
    Mat result;
    EXPECT_TRUE(refuses([&] { warpcv::reprojectImageTo3D(map, result, Matx33d::eye()); }, "Q"));
    EXPECT_TRUE(
        refuses([&] { warpcv::reprojectImageTo3D(map, result, Matx44d::all(NAN)); }, "finite"));
    EXPECT_TRUE(
        refuses([&] { warpcv::reprojectImageTo3D(map, result, kReprojection, 2); }, "dst_cn"));
    EXPECT_TRUE(refuses([&] { warpcv::drawColorDisp(map, result, 0); }, "ndisp"));
    EXPECT_TRUE(
        refuses([&] { warpcv::createDisparityBilateralFilter()->apply(map, map.t(), result); },
                "image is 4x6"));
    EXPECT_TRUE(refuses(
        [&] { warpcv::createDisparityBilateralFilter(64, 0)->apply(map, map, result); }, "radius"));
    EXPECT_TRUE(result.empty());
}

} // namespace

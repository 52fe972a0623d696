// SPDX-License-Identifier: Apache-2.0
#include "support/checks.hpp"
#include "support/images.hpp"

#include <gtest/gtest.h>
#include <opencv2/warpcv.hpp>

namespace {

using namespace cv;
using namespace support;
using cuda::GpuMat;

constexpr float kDegree = CV_PI / 180;

TEST(HoughLines, EqualTheCpusWithTheirVotes)
{
    Mat src = randomSpeckles(theRNG(), {200, 120}, 0.01);
    line(src, {3, 7}, {190, 100}, 255);
    line(src, {50, 0}, {50, 119}, 1);
    line(src, {199, 10}, {20, 115}, 9);
    // The finest rho has too many distance bins for shared memory.
    for (const float rho : {1.F, 2.F, 1.F / 64}) {
        std::vector<Vec3f> expected;
        const int threshold = rho < 1 ? 10 : 25;
        HoughLines(src, expected, rho, 6 * kDegree, threshold);
        const auto detector = warpcv::createHoughLinesDetector(rho, 6 * kDegree, threshold);
        GpuMat found;
        std::vector<Vec2f> lines;
        std::vector<int> votes;
        detector->detect(uploadAsRoi(theRNG(), src), found);
        detector->downloadResults(found, lines, votes);
        ASSERT_EQ(lines.size(), expected.size());
        ASSERT_FALSE(lines.empty());
        // This is cv::cuda's convention where the number of distances is even.
        const float bias = rho == 1 ? 0 : rho / 2;
        for (size_t i = 0; i < lines.size(); ++i)
            EXPECT_LT(norm(Vec3f(lines[i][0] + bias, lines[i][1], votes[i]) - expected[i]), 1e-4)
                << rho << ' ' << i;
    }
}

TEST(HoughLines, ALimitKeepsTheBestAndNothingReleasesTheOutputs)
{
    Mat src = Mat::zeros(60, 80, CV_8U);
    src({5, 10, 1, 30}) = 1;
    src({40, 0, 1, 50}) = 1;
    const auto detector = warpcv::createHoughLinesDetector(1, 45 * kDegree, 20, false, 1);
    GpuMat found;
    std::vector<Vec2f> lines;
    std::vector<int> votes;
    detector->detect(src, found);
    detector->downloadResults(found, lines, votes);
    EXPECT_EQ(lines, std::vector<Vec2f>{Vec2f(40, 0)});
    EXPECT_EQ(votes, std::vector<int>{50});
    detector->setThreshold(50);
    detector->detect(src, found);
    detector->downloadResults(found, lines, votes);
    EXPECT_TRUE(found.empty() && lines.empty() && votes.empty());
}

TEST(HoughSegments, AreCutAtGapsAndSortedByLength)
{
    Mat src = Mat::zeros(100, 150, CV_8U);
    src({10, 20, 1, 70}) = 255;
    src({10, 50, 1, 3}) = 0;
    src({30, 60, 120, 1}) = 255;
    src({75, 60, 4, 1}) = 0;
    const auto detector = warpcv::createHoughSegmentDetector(1, 5 * kDegree, 30, 3);
    std::vector<Vec4i> segments;
    detector->detect(src, segments);
    EXPECT_EQ(segments,
              (std::vector<Vec4i>{{79, 60, 149, 60}, {10, 20, 10, 89}, {30, 60, 74, 60}}));
    detector->setMaxLines(1);
    detector->setMaxLineGap(4);
    detector->detect(src, segments);
    EXPECT_EQ(segments, std::vector<Vec4i>{Vec4i(30, 60, 149, 60)});
    detector->setMaxLineGap(-1);
    detector->detect(src, segments);
    EXPECT_EQ(segments, std::vector<Vec4i>{Vec4i(79, 60, 149, 60)});
}

TEST(HoughSegments, SlantedOnesKeepTheirEnds)
{
    for (int degrees = 10; degrees < 180; degrees += 20) {
        const Point2d centre(60, 60);
        const Point2d half = Point2d(std::cos(degrees * kDegree), std::sin(degrees * kDegree)) * 50;
        Mat src = Mat::zeros(120, 120, CV_8U);
        // The thin line is longer than the thick one, so that the accumulator has a single peak.
        line(src, centre - half * 0.9, centre + half * 0.9, 255, 2);
        line(src, centre - half, centre + half, 255, 1);
        std::vector<Vec4i> segments;
        warpcv::createHoughSegmentDetector(1, 10 * kDegree, 40, 5)->detect(src, segments);
        for (const Vec4i& ends : segments) {
            EXPECT_NE(src.at<uchar>(ends[1], ends[0]), 0) << degrees;
            EXPECT_NE(src.at<uchar>(ends[3], ends[2]), 0) << degrees;
        }
        ASSERT_FALSE(segments.empty()) << degrees;
        EXPECT_NEAR(std::hypot(segments[0][2] - segments[0][0], segments[0][3] - segments[0][1]),
                    95, 8)
            << degrees;
    }
}

TEST(HoughCircles, AreFoundOnceEach)
{
    const std::vector<Vec3i> drawn{{130, 60, 34}, {50, 45, 22}, {12, 100, 15}};
    Mat src = Mat::zeros(120, 180, CV_8U);
    for (const Vec3i& each : drawn)
        circle(src, {each[0], each[1]}, each[2], 200, FILLED, LINE_AA);
    GaussianBlur(src, src, {5, 5}, 0);
    for (const int maxRadius : {40, INT_MAX}) {
        std::vector<Vec3f> circles;
        warpcv::createHoughCirclesDetector(1, 20, 100, 35, 10, maxRadius)->detect(src, circles);
        for (const Vec3f each : drawn)
            EXPECT_EQ(std::count_if(
                          circles.begin(), circles.end(),
                          [&](const Vec3f& found) { return norm(found - each, NORM_INF) <= 2; }),
                      1)
                << each;
        if (maxRadius == 40) {
            EXPECT_EQ(circles.size(), drawn.size());
        }
    }
}

/// An outline with right angles and no symmetry.
Mat shapeAt(Size size, Point2f centre, double degrees = 0, double scale = 1)
{
    constexpr int kFraction = 4;
    const std::vector<Point2f> outline{{-20, -14}, {20, -14}, {20, 0},
                                       {-4, 0},    {-4, 16},  {-20, 16}};
    Mat_<double> pose = getRotationMatrix2D({}, -degrees, scale);
    pose(0, 2) = centre.x;
    pose(1, 2) = centre.y;
    std::vector<Point2f> posed;
    transform(outline, posed, pose * (1 << kFraction));
    Mat picture = Mat::zeros(size, CV_8U);
    fillPoly(picture, std::vector<Point>(posed.begin(), posed.end()), 255, LINE_8, kFraction);
    return picture;
}

TEST(GeneralizedHough, BallardFindsEachCopyAndReportsItsVotes)
{
    const Mat templ = shapeAt({60, 50}, {30, 25});
    Mat image = shapeAt({170, 110}, {40, 30}) | shapeAt({170, 110}, {120, 70});
    image({95, 75, 30, 20}) = 0;
    const auto detector = warpcv::createGeneralizedHoughBallard();
    detector->setVotesThreshold(60);
    detector->setMinDist(25);
    detector->setTemplate(uploadAsRoi(theRNG(), templ));
    std::vector<Vec4f> places;
    std::vector<Vec3i> votes;
    detector->detect(image, places, votes);
    EXPECT_EQ(places, (std::vector<Vec4f>{{40, 30, 1, 0}, {120, 70, 1, 0}}));
    Mat edges;
    warpcv::createCannyEdgeDetector(50, 100)->detect(templ, edges);
    ASSERT_EQ(votes.size(), 2U);
    EXPECT_EQ(votes[0], Vec3i(countNonZero(edges), 0, 0));

    Mat dx;
    Mat dy;
    spatialGradient(templ, dx, dy);
    detector->setTemplate(edges, Mat_<float>(dx), Mat_<float>(dy), {35, 20});
    spatialGradient(image, dx, dy);
    warpcv::createCannyEdgeDetector(50, 100)->detect(image, edges);
    detector->detect(edges, dx, dy, places);
    EXPECT_EQ(places, (std::vector<Vec4f>{{45, 25, 1, 0}, {125, 65, 1, 0}}));
}

// cv::cuda adds the angle to the template's distances, which spoils the scale of a rotated shape.
TEST(GeneralizedHough, GuilFindsATurnedAndScaledCopy)
{
    const auto detector = warpcv::createGeneralizedHoughGuil();
    detector->setLevels(90);
    detector->setDp(2);
    detector->setMinDist(50);
    detector->setAngleStep(15);
    detector->setScaleStep(0.25);
    detector->setAngleThresh(20000);
    detector->setScaleThresh(20000);
    detector->setTemplate(shapeAt({60, 50}, {30, 25}));
    std::vector<Vec4f> poses;
    std::vector<Vec3i> votes;
    detector->detect(shapeAt({120, 110}, {64, 50}, 270, 1.5), poses, votes);
    ASSERT_FALSE(poses.empty());
    EXPECT_LE(norm(Vec2f(poses[0][0], poses[0][1]) - Vec2f(64, 50), NORM_INF), 2);
    EXPECT_EQ(poses[0][2], 1.5);
    EXPECT_EQ(poses[0][3], 270);
    EXPECT_GE(std::min(votes[0][1], votes[0][2]), 20000);
}

TEST(Hough, BadSettings)
{
    const Mat src = Mat::eye(20, 20, CV_8U);
    Mat found;
    const auto isRefused = [&](const auto& detector, const char* cause) {
        return refuses([&] { detector->detect(src, found); }, cause);
    };
    EXPECT_TRUE(isRefused(warpcv::createHoughLinesDetector(0, 1, 1), "rho"));
    EXPECT_TRUE(isRefused(warpcv::createHoughLinesDetector(1, NAN, 1), "theta"));
    EXPECT_TRUE(isRefused(warpcv::createHoughLinesDetector(1, 7, 1), "rho and theta"));
    EXPECT_TRUE(isRefused(warpcv::createHoughSegmentDetector(1e-30F, 1, 1, 1), "rho and theta"));
    EXPECT_TRUE(isRefused(warpcv::createHoughSegmentDetector(1, 1, 1, 1, 0), "maxLines"));
    EXPECT_TRUE(isRefused(warpcv::createHoughCirclesDetector(1e-9F, 1, 1, 1, 1, 2), "dp"));
    EXPECT_TRUE(isRefused(warpcv::createHoughCirclesDetector(1, 1, 1, 1, 5, 2), "maxRadius"));
    EXPECT_TRUE(isRefused(warpcv::createHoughCirclesDetector(1e10F, 1, 1, 1, 1, 2), "dp"));
    const auto guil = warpcv::createGeneralizedHoughGuil();
    EXPECT_TRUE(isRefused(guil, "setTemplate"));
    guil->setTemplate(src);
    guil->setAngleStep(1e-9);
    EXPECT_TRUE(isRefused(guil, "number of steps"));
    guil->setDp(1e39);
    EXPECT_TRUE(isRefused(guil, "dp"));
    guil->setLevels(5);
    EXPECT_TRUE(isRefused(guil, "setLevels"));
    EXPECT_TRUE(refuses(
        [&] { warpcv::createHoughLinesDetector(1, 1, 1)->detect(GpuMat(1, 65536, CV_8U), found); },
        "65535"));
    EXPECT_TRUE(found.empty());
}

} // namespace

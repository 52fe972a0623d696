// SPDX-License-Identifier: Apache-2.0
#include "support/checks.hpp"
#include "support/images.hpp"
#include "support/scenes.hpp"

#include <opencv2/imgproc.hpp>
#include <opencv2/warpcv/keypoints.hpp>

#include <map>

namespace {

using namespace cv;
using namespace support;
using cuda::GpuMat;
using warpcv::FastParams;
using warpcv::OrbParams;
using Corners = std::map<std::pair<int, int>, int>;

/// The largest threshold at which a pixel is a FAST corner, or less than 0.
int fastScoreAt(const Mat1b& image, Point at)
{
    static const Point kQuarter[] = {{0, 3}, {1, 3}, {2, 2}, {3, 1}};
    int differences[16];
    for (int i = 0; i < 16; ++i) {
        Point step = kQuarter[i % 4];
        for (int turn = 0; turn < i / 4; ++turn)
            step = {step.y, -step.x};
        differences[i] = image(at + step) - image(at);
    }
    int best = 0;
    for (int start = 0; start < 16; ++start) {
        int lowest = INT_MAX;
        int highest = INT_MIN;
        for (int i = start; i < start + 9; ++i) {
            lowest = std::min(lowest, differences[i % 16]);
            highest = std::max(highest, differences[i % 16]);
        }
        best = std::max({best, lowest, -highest});
    }
    return best - 1;
}

Corners fastByDefinition(const Mat1b& image, const FastParams& param, const Mat1b& mask = {})
{
    Mat1i scores(image.size(), -1);
    for (int y = 3; y < image.rows - 3; ++y) {
        for (int x = 3; x < image.cols - 3; ++x) {
            const int score = fastScoreAt(image, {x, y});
            if (score >= param.threshold && (mask.empty() || mask(y, x) != 0))
                scores(y, x) = score;
        }
    }
    Corners corners;
    for (int y = 3; y < image.rows - 3; ++y) {
        for (int x = 3; x < image.cols - 3; ++x) {
            const int score = scores(y, x);
            if (score >= 0 && !param.nonmaxSuppression)
                corners[{y, x}] = 0;
            else if (score > 0 && countNonZero(scores({x - 1, y - 1, 3, 3}) >= score) == 1)
                corners[{y, x}] = score;
        }
    }
    return corners;
}

Corners fastOf(InputArray image, const FastParams& param, InputArray mask = noArray())
{
    GpuMat found;
    warpcv::detectFast(image, found, noArray(), param, mask);
    Corners corners;
    for (const KeyPoint& point : warpcv::keypointsFromMatrix(found))
        corners[{cvRound(point.pt.y), cvRound(point.pt.x)}] = cvRound(point.response);
    EXPECT_EQ(corners.size(), static_cast<size_t>(found.cols));
    return corners;
}

TEST(Fast, FindsTheCornersOfTheDefinition)
{
    RNG random(1);
    for (int i = 0; i < 24; ++i) {
        const Size size = randomSize(random, i < 6 ? 12 : 170);
        const Mat image = i % 2 == 0 ? randomImage(random, size, CV_8U) : randomScene(random, size);
        const FastParams param{pick(random, {1, 5, 20, 60, 130, 255}), i % 3 != 0, INT_MAX};
        const Mat mask = i % 5 == 4 ? randomMask(random, size) : Mat();
        EXPECT_EQ(fastOf(uploadAsRoi(random, image), param, mask),
                  fastByDefinition(image, param, mask))
            << i;
    }
}

TEST(Fast, KeepsTheStrongestOfTheWholeImage)
{
    RNG random(2);
    const Mat image = randomImage(random, {300, 200}, CV_8U);
    const Corners all = fastByDefinition(image, {});
    for (const int cap : {1, 77, 1000}) {
        const Corners kept = fastOf(image, {10, true, cap});
        ASSERT_EQ(kept.size(), static_cast<size_t>(cap));
        EXPECT_TRUE(std::includes(all.begin(), all.end(), kept.begin(), kept.end()));
        int weakest = INT_MAX;
        for (const auto& corner : kept)
            weakest = std::min(weakest, corner.second);
        for (const auto& [place, score] : all)
            EXPECT_TRUE(score <= weakest || kept.count(place) == 1);
    }
}

struct OrbResult {
    OrbResult(InputArray image, const OrbParams& param, InputArray mask = noArray())
    {
        warpcv::detectOrb(image, keypoints, descriptors, noArray(), param, mask);
    }

    Mat1f keypoints;
    Mat descriptors;
};

class Orb : public testing::Test {
protected:
    RNG random{3};
    const Mat picture = randomTexture(random, {320, 200}) / 2 + randomScene(random, {320, 200}) / 2;
    OrbParams param{150, 1.2F, 8, 31, 0, 2, 0, 31, 8, true};
};

TEST_F(Orb, GivesTheSameOnEveryRunStrongestFirst)
{
    const OrbResult found(picture, param);
    ASSERT_GT(found.keypoints.cols, 100);
    for (int i = 1; i < found.keypoints.cols; ++i) {
        const auto rankOf = [&](int k) {
            return std::pair(found.keypoints(4, k), -found.keypoints(2, k));
        };
        EXPECT_LE(rankOf(i - 1), rankOf(i));
    }
    for (int run = 0; run < 3; ++run) {
        const OrbResult again(uploadAsRoi(random, picture), param);
        EXPECT_TRUE(identical(again.keypoints, found.keypoints));
        EXPECT_TRUE(identical(again.descriptors, found.descriptors));
    }
}

TEST_F(Orb, RecognisesATurnedPicture)
{
    Mat turned;
    rotate(picture, turned, ROTATE_90_CLOCKWISE);
    const OrbResult upright(picture, param);
    const OrbResult other(turned, param);
    Mat distances;
    Mat1i nearest;
    batchDistance(upright.descriptors, other.descriptors, distances, CV_32S, nearest, NORM_HAMMING,
                  1);
    int right = 0;
    for (int i = 0; i < nearest.rows; ++i) {
        const Point2f place(other.keypoints(1, nearest(i)), 199 - other.keypoints(0, nearest(i)));
        if (norm(place - Point2f(upright.keypoints(0, i), upright.keypoints(1, i))) < 4)
            ++right;
    }
    EXPECT_GT(right, 0.6 * nearest.rows);
}

TEST_F(Orb, StaysInsideItsMask)
{
    Mat1b mask(picture.size(), 0);
    mask.colRange(0, 150) = 1;
    for (const int firstLevel : {0, 2}) {
        param.firstLevel = firstLevel;
        const OrbResult found(picture, param, mask);
        ASSERT_GT(found.keypoints.cols, 50);
        EXPECT_LE(norm(found.keypoints.row(0), NORM_INF), 150);
    }
}

TEST_F(Orb, ACountOnTheDeviceGivesTheSamePoints)
{
    param.nfeatures = 3000;
    const OrbResult expected(picture, param);
    const int length = expected.keypoints.cols;
    ASSERT_LT(length, param.nfeatures);
    GpuMat keypoints(Mat1f(6, 3000, 9));
    GpuMat descriptors(Mat1b(3000, 32, 9));
    GpuMat count;
    warpcv::detectOrb(picture, keypoints, descriptors, count, param);
    EXPECT_EQ(Mat(count).at<int>(0), length);
    EXPECT_TRUE(identical(Mat(keypoints).colRange(0, length), expected.keypoints));
    EXPECT_TRUE(identical(Mat(descriptors).rowRange(0, length), expected.descriptors));
    EXPECT_EQ(countNonZero(Mat(keypoints).colRange(length, 3000)), 0);
    EXPECT_EQ(countNonZero(Mat(descriptors).rowRange(length, 3000)), 0);
    EXPECT_EQ(warpcv::keypointsFromMatrix(keypoints).size(), static_cast<size_t>(length));
    Mat described;
    warpcv::describeOrb(picture, keypoints, described, param);
    EXPECT_TRUE(identical(described, Mat(descriptors)));
}

TEST_F(Orb, DescribesGivenPointsAndZeroesImpossibleOnes)
{
    OrbResult found(picture, param);
    const std::pair<int, float> faults[] = {{0, NAN}, {0, -50}, {1, 1e20F}, {3, INFINITY},
                                            {4, -1},  {4, 8},   {4, NAN}};
    int spoilt = 0;
    for (const auto& [row, value] : faults) {
        found.keypoints(row, spoilt) = value;
        found.descriptors.row(spoilt++) = 0;
    }
    Mat described;
    warpcv::describeOrb(picture, found.keypoints, described, param);
    EXPECT_TRUE(identical(described, found.descriptors));

    const std::vector<KeyPoint> corners{{0, 0, 31, 45}, {319, 199, 31, 200, 0, 7}};
    warpcv::describeOrb(picture, warpcv::matrixFromKeypoints(corners), described, param);
    EXPECT_GT(countNonZero(described.row(0)), 0);
    warpcv::describeOrb(picture, Mat(), described, param);
    EXPECT_TRUE(described.empty());
}

TEST_F(Orb, FindsNothingInAnEmptyOrTinyImage)
{
    for (const Size size : {Size(), Size(1, 1), Size(7, 200), Size(62, 62)}) {
        const Mat image = size.empty() ? Mat() : randomImage(random, size, CV_8U);
        GpuMat keypoints(6, 5, CV_32F);
        GpuMat descriptors(5, 32, CV_8U);
        warpcv::detectOrb(image, keypoints, descriptors, noArray());
        EXPECT_TRUE(keypoints.empty() && descriptors.empty()) << size;
        Mat1i count;
        warpcv::detectOrb(image, keypoints, descriptors, count);
        EXPECT_EQ(count(0), 0) << size;
    }
    EXPECT_TRUE(fastOf(Mat(), {}).empty());
}

TEST_F(Orb, RefusesBadSettings)
{
    const auto refusing = [&](auto OrbParams::*member, auto value, const char* cause) {
        OrbParams bad;
        bad.*member = value;
        return refuses([&] { const OrbResult result(picture, bad); }, cause);
    };
    EXPECT_TRUE(refusing(&OrbParams::nfeatures, 0, "nfeatures"));
    EXPECT_TRUE(refusing(&OrbParams::scaleFactor, NAN, "scaleFactor"));
    EXPECT_TRUE(refusing(&OrbParams::nlevels, 33, "nlevels"));
    EXPECT_TRUE(refusing(&OrbParams::WTA_K, 5, "WTA_K"));
    EXPECT_TRUE(refusing(&OrbParams::patchSize, 64, "patchSize"));
    EXPECT_TRUE(refusing(&OrbParams::firstLevel, 31, "largest level"));
    EXPECT_TRUE(refuses([&] { const OrbResult result(picture, param, Mat1b(3, 3)); }, "mask"));
}

} // namespace

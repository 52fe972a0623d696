// SPDX-License-Identifier: Apache-2.0
#include "support/checks.hpp"
#include "support/images.hpp"
#include "support/scenes.hpp"

#include <opencv2/imgproc.hpp>
#include <opencv2/warpcv/optflow.hpp>

#include <future>

namespace {

using namespace cv;
using namespace support;
using cuda::GpuMat;
using warpcv::SparsePyrLKOpticalFlow;

struct Tracks {
    Tracks(InputArray first, InputArray second, const Mat& points, Size window = {21, 21})
    {
        SparsePyrLKOpticalFlow::create(window)->calc(first, second, points, places, status, errors);
    }

    Mat places, status, errors;
};

class SparseFlow : public testing::Test {
protected:
    SparseFlow()
    {
        random.fill(points, RNG::UNIFORM, Scalar(30, 30), Scalar(170, 130));
        truth = points + Scalar(7.3, -4.6);
    }

    RNG random{7};
    const MovingPair pair{randomTexture(random, {200, 160}), {7.3F, -4.6F}};
    Mat2f points = Mat2f(1, 24);
    Mat truth;
};

TEST_F(SparseFlow, FollowsPointsInEveryTypeAndWindow)
{
    const Size windows[] = {{21, 21}, {11, 14}, {31, 17}, {45, 45}};
    int turn = 0;
    for (const int depth : {CV_8U, CV_16U, CV_32S, CV_32F}) {
        for (const int channels : {1, 3, 4}) {
            const auto frameOf = [&](const Mat& grey) {
                Mat frame;
                merge(std::vector(channels, withDepth(grey, depth)), frame);
                return uploadAsRoi(random, frame);
            };
            const Size window = windows[turn++ % 4];
            const Tracks tracks(frameOf(pair.first), frameOf(pair.second), points, window);
            EXPECT_TRUE(within(tracks.places, truth, 0.15)) << depth << ", " << channels;
            EXPECT_EQ(countNonZero(tracks.status), points.cols);
            EXPECT_LT(norm(tracks.errors, NORM_INF), 4);
        }
    }
    // The largest of these fits in the frames only near their centre.
    const Mat2f central({1, 2}, {{90, 85}, {101.5F, 77}});
    for (const Size window : {Size(13, 13), Size(29, 40), Size(90, 101)})
        EXPECT_TRUE(within(Tracks(pair.first, pair.second, central, window).places,
                           central + Scalar(7.3, -4.6), 0.15))
            << window;
}

TEST_F(SparseFlow, TakesViewsColumnsAndPyramids)
{
    const Mat expected = Tracks(pair.first, pair.second, points).places;
    EXPECT_TRUE(identical(
        Tracks(uploadAsRoi(random, pair.first), uploadAsRoi(random, pair.second), points.t())
            .places,
        expected.t()));
    const auto pyramidOf = [](const Mat& image) {
        std::vector<Mat> levels;
        buildPyramid(image, levels, 3);
        return upload(levels);
    };
    EXPECT_TRUE(within(Tracks(pyramidOf(pair.first), pyramidOf(pair.second), points).places,
                       expected, 0.02));
}

TEST_F(SparseFlow, FollowsPointsAtAnyBrightness)
{
    for (const auto& [depth, scale] :
         {std::pair(CV_32S, 8e6), {CV_32F, 1e9}, {CV_32F, 1 / 255.0}}) {
        Mat frames[2];
        pair.first.convertTo(frames[0], depth, scale);
        pair.second.convertTo(frames[1], depth, scale);
        const Tracks tracks(frames[0], frames[1], points);
        EXPECT_TRUE(within(tracks.places, truth, 0.15)) << scale;
        EXPECT_EQ(countNonZero(tracks.status), points.cols) << scale;
    }
}

TEST_F(SparseFlow, FollowsPointsWhoseWindowsOverhang)
{
    const Mat texture = randomTexture(random, {140, 120});
    const Mat1f nearEdges({5, 2}, {2, 50, 93, 40, 50, 4, 30, 78, 92, 5});
    const Tracks tracks(texture({20, 20, 100, 80}), texture({17, 22, 100, 80}), nearEdges);
    EXPECT_TRUE(within(tracks.places.reshape(2), nearEdges.reshape(2) + Scalar(3, -2), 0.1));
    EXPECT_EQ(countNonZero(tracks.status), 5);
}

TEST_F(SparseFlow, StartsFromAGuess)
{
    GpuMat places(Mat(truth + Scalar(0.8, -0.8)));
    GpuMat status;
    SparsePyrLKOpticalFlow::create({21, 21}, 0, 30, true)
        ->calc(pair.first, pair.second, points, places, status);
    EXPECT_TRUE(within(Mat(places), truth, 0.1));
}

TEST_F(SparseFlow, LosesPointsWithNothingToFollow)
{
    const auto faintNoise = [&] { return Mat(100 + randomImage(random, {200, 160}, CV_8U) / 255); };
    const Tracks tracks(faintNoise(), faintNoise(), points);
    EXPECT_EQ(countNonZero(tracks.status), 0);
    EXPECT_EQ(countNonZero(tracks.errors), 0);
}

TEST_F(SparseFlow, LosesPointsThatAreNowhere)
{
    const Mat2f odd({1, 5}, {{NAN, 5}, {5, INFINITY}, {-40, 50}, {1e30F, -1e30F}, {100, 80}});
    const Tracks tracks(pair.first, pair.second, odd);
    EXPECT_TRUE(identical(tracks.status, Mat1b({1, 5}, {0, 0, 0, 0, 1})));
    EXPECT_EQ(countNonZero(tracks.errors.colRange(0, 4)), 0);
    EXPECT_EQ(countNonZero(Tracks(Mat1b(1, 1, 9), Mat1b(1, 1, 9), Mat2f(1, 1, Vec2f())).status), 0);
    EXPECT_TRUE(Tracks(pair.first, pair.second, Mat()).places.empty());
}

TEST_F(SparseFlow, ThreadsDoNotShareWindows)
{
    const auto repeats = [&](int side) {
        const Mat expected = Tracks(pair.first, pair.second, points, {side, side}).places;
        return std::async(std::launch::async, [this, side, expected] {
            for (int run = 0; run < 10; ++run)
                EXPECT_TRUE(identical(Tracks(pair.first, pair.second, points, {side, side}).places,
                                      expected));
        });
    };
    const auto wide = repeats(21);
    repeats(17).wait();
}

TEST_F(SparseFlow, RefusesWhatDoesNotFit)
{
    const auto refusing = [&](const Mat& second, const Mat& given, Size window, const char* cause) {
        return refuses([&] { const Tracks tracks(pair.first, second, given, window); }, cause);
    };
    EXPECT_TRUE(refusing(Mat1b(9, 9), points, {21, 21}, "nextImg"));
    EXPECT_TRUE(refusing(pair.second, Mat2f(2, 2), {21, 21}, "one row or one column"));
    EXPECT_TRUE(refusing(pair.second, Mat2i(1, 2), {21, 21}, "CV_32SC2"));
    EXPECT_TRUE(refusing(pair.second, points, {2, 21}, "winSize"));
}

} // namespace

// SPDX-License-Identifier: Apache-2.0
// Compares with cudaimgproc where its own tests need stored answers, are loose, or are missing.
#include "stock/side_by_side.hpp"
#include "support/scenes.hpp"
#include "support/stock_fft.hpp"

#include <gtest/gtest.h>

/// The arguments of the method name its output `dst`, and leave out the stream.
#define BOTH_MADE(creation, method, ...)                                                           \
    resultsOf([&](auto& dst, auto& stream) { warpcv::creation->method(__VA_ARGS__, stream); },     \
              [&, stock = cuda::creation](auto& dst, auto& stream) {                               \
                  stock->method(__VA_ARGS__, stream);                                              \
              })

namespace {

using namespace cv;
using namespace support;
using cuda::GpuMat;

class StockDetectors : public testing::Test {
protected:
    GpuMat scene(int channels = 1) { return GpuMat(randomScene(random, {333, 241}, channels)); }

    GpuMat edges()
    {
        GpuMat found;
        cuda::createCannyEdgeDetector(50, 100)->detect(scene(), found);
        return found;
    }

    /// Ignores the items' order, which in cv::cuda is not deterministic.
    template <class Item>
    static testing::AssertionResult sameItems(const Results& results)
    {
        const auto sorted = [](const Mat& found) {
            std::vector<Item> items = found.row(0);
            std::sort(items.begin(), items.end(), [](const Item& a, const Item& b) {
                return std::lexicographical_compare(a.val, a.val + Item::channels, b.val,
                                                    b.val + Item::channels);
            });
            return Mat(items, true);
        };
        return identical(sorted(results.ours), sorted(results.stock));
    }

    /// 1 minus the normalised correlation, as in cv::cuda's tests.
    static double unlikeness(const Results& results)
    {
        return 1 - results.ours.dot(results.stock) / norm(results.ours) / norm(results.stock);
    }

    RNG random{9};
};

TEST_F(StockDetectors, BilateralAndBlend)
{
    for (const int type : {CV_8UC1, CV_8UC4, CV_16UC3, CV_16SC1, CV_32FC3}) {
        const GpuMat src(randomImage(random, {211, 157}, type));
        const float sigma = src.elemSize1() == 2 ? 20000 : 80;
        for (int border = BORDER_CONSTANT; border <= BORDER_REFLECT_101; ++border)
            EXPECT_TRUE(BOTH(bilateralFilter, src, dst, 8, sigma, 3, border).agree())
                << type << ' ' << border;
    }
    const GpuMat first(abs(randomImage(random, {333, 241}, CV_32F)) / 400);
    const GpuMat second(abs(randomImage(random, {333, 241}, CV_32F)) / 400);
    for (int channels = 1; channels <= 4; ++channels) {
        const GpuMat images[] = {scene(channels), scene(channels)};
        const Results blends = BOTH(blendLinear, images[0], images[1], first, second, dst);
        EXPECT_TRUE(blends.agree());
        EXPECT_LT(norm(blends.ours, blends.stock, NORM_L1), 50) << channels;
    }
}

TEST_F(StockDetectors, MeanShiftIsTheSame)
{
    const GpuMat src = scene(4);
    const TermCriteria usual(TermCriteria::MAX_ITER + TermCriteria::EPS, 5, 1);
    GpuMat colours;
    for (const int radius : {3, 10, 30}) {
        EXPECT_TRUE(BOTH(meanShiftFiltering, src, dst, radius, radius, usual).agreeWithin(0));
        EXPECT_TRUE(BOTH(meanShiftProc, src, colours, dst, radius, radius, usual).agreeWithin(0));
    }
    EXPECT_TRUE(BOTH(meanShiftSegmentation, src, dst, 10, 10, 0, usual).agreeWithin(0));
    // Equally near neighbours are taken in another order. The bound is that of cv::cuda's test.
    for (const int least : {4, 20, 84, 340, 1364})
        EXPECT_LT(unlikeness(BOTH(meanShiftSegmentation, src, dst, 10, 10, least, usual)), 1e-3)
            << least;
}

TEST_F(StockDetectors, CannyIsTheSame)
{
    const GpuMat src = scene();
    for (const bool euclidean : {false, true}) {
        EXPECT_TRUE(BOTH_MADE(createCannyEdgeDetector(20, 150, 3, euclidean), detect, src, dst)
                        .agreeWithin(0));
        EXPECT_TRUE(BOTH_MADE(createCannyEdgeDetector(200, 1500, 5, euclidean), detect, src, dst)
                        .agreeWithin(0));
    }
}

TEST_F(StockDetectors, CornersAgree)
{
    const GpuMat grey = scene();
    const Results harris =
        BOTH_MADE(createHarrisCorner(CV_8U, 4, 0, 0.05, BORDER_REPLICATE), compute, grey, dst);
    EXPECT_TRUE(withinShare(harris.ours, harris.stock, 1e-5));
    EXPECT_TRUE(BOTH_MADE(createGoodFeaturesToTrackDetector(CV_8U, 100, 0.01, 7), detect, grey, dst,
                          noArray())
                    .agreeWithin(0));
}

TEST_F(StockDetectors, MatchesAgree)
{
    if (!stockHasFft())
        GTEST_SKIP() << "this OpenCV was built without cuFFT";
    const GpuMat colour(randomImage(random, {333, 241}, CV_8UC3));
    for (int method = TM_SQDIFF; method <= TM_CCOEFF_NORMED; ++method) {
        for (const int side : {9, 70}) {
            const GpuMat templ = colour({100, 60, side, side}).clone();
            const Results scores =
                BOTH_MADE(createTemplateMatching(CV_8UC3, method), match, colour, templ, dst);
            EXPECT_TRUE(withinShare(scores.ours, scores.stock, 1e-4)) << method << ' ' << side;
        }
    }
}

TEST_F(StockDetectors, HoughFindsTheSame)
{
    const GpuMat traced = edges();
    const float degree = CV_PI / 180;
    EXPECT_TRUE(
        sameItems<Vec2f>(BOTH_MADE(createHoughLinesDetector(1, degree, 40), detect, traced, dst)));
    EXPECT_TRUE(sameItems<Vec2f>(
        BOTH_MADE(createHoughLinesDetector(2.5, 3 * degree, 70), detect, traced, dst)));
    EXPECT_TRUE(sameItems<Vec4i>(
        BOTH_MADE(createHoughSegmentDetector(1, degree, 25, 4), detect, traced, dst)));
    const GpuMat src = scene();
    for (const float dp : {1.F, 2.F})
        EXPECT_TRUE(sameItems<Vec3f>(
            BOTH_MADE(createHoughCirclesDetector(dp, 0, 100, 30, 5, 45), detect, src, dst)));
}

TEST_F(StockDetectors, GeneralizedHoughFindsTheSame)
{
    const GpuMat src = scene();
    const GpuMat templ = src({100, 80, 90, 80}).clone();
    const auto placesBy = [&](GeneralizedHough& detector) {
        GpuMat places;
        detector.setDp(2);
        detector.setTemplate(templ);
        detector.detect(src, places);
        return Mat(places);
    };
    const auto ballard = [&](const Ptr<GeneralizedHoughBallard>& detector) {
        detector->setVotesThreshold(15);
        return placesBy(*detector);
    };
    EXPECT_TRUE(sameItems<Vec4f>({ballard(warpcv::createGeneralizedHoughBallard()),
                                  ballard(cuda::createGeneralizedHoughBallard())}));

    // cv::cuda is right and repeatable only with no rotation and a buffer that holds every pair.
    const auto guil = [&](const Ptr<GeneralizedHoughGuil>& detector) {
        detector->setMaxBufferSize(8000);
        detector->setMaxAngle(1);
        detector->setAngleThresh(100);
        detector->setScaleThresh(100);
        detector->setPosThresh(30);
        return placesBy(*detector);
    };
    EXPECT_TRUE(sameItems<Vec4f>(
        {guil(warpcv::createGeneralizedHoughGuil()), guil(cuda::createGeneralizedHoughGuil())}));
}

} // namespace

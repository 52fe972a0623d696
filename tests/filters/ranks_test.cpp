// SPDX-License-Identifier: Apache-2.0
#include "filters/filter_test.hpp"
#include "support/scenes.hpp"

namespace {

using namespace cv;
using namespace support;

class RankFilters : public FilterTest {};

TEST_F(RankFilters, BoxExtremesOfAnyTypeSizeAnchorAndBorder)
{
    for (int round = 0; round < 100; ++round) {
        const Mat src = randomImage(random, randomSize(random, 50), randomType());
        const Size size = randomSize(random, round % 5 == 0 ? 60 : 16);
        const Surroundings around = randomSurroundings(size);
        const auto create =
            round % 2 == 0 ? warpcv::createBoxMinFilter : warpcv::createBoxMaxFilter;
        ASSERT_TRUE(identical(
            applied(create(src.type(), size, around.anchor, around.across, around.constant), src),
            ranked(src, round % 2, flat(size), around)))
            << describe(src, size);
    }
}

TEST_F(RankFilters, MasksOfAnyShapeReflectTheImage)
{
    for (int round = 0; round < 120; ++round) {
        const bool small = round % 3 == 0;
        const int type = small ? pick(random, {CV_8UC1, CV_8UC3, CV_8UC4}) : randomType();
        const Mat src = randomImage(random, randomSize(random, 60), type);
        const Size size = small ? pick(random, {Size(3, 3), Size(5, 5)}) : randomSize(random, 30);
        Mat mask = randomImage(random, size, CV_8U) > pick(random, {0, 20, 128});
        mask.at<uchar>(0) = 1;
        const Point anchor = small ? Point(-1, -1) : randomSurroundings(size).anchor;
        const int op = round % 2 == 0 ? MORPH_ERODE : MORPH_DILATE;
        ASSERT_TRUE(identical(applied(warpcv::createMorphologyFilter(op, type, mask, anchor), src),
                              ranked(src, round % 2, mask, {anchor})))
            << describe(src, size);
    }
}

TEST_F(RankFilters, EveryOperationAndIterationIsTheCpusUpToTheEdges)
{
    for (int op = MORPH_ERODE; op <= MORPH_BLACKHAT; ++op) {
        for (const int shape : {MORPH_RECT, MORPH_CROSS, MORPH_ELLIPSE}) {
            for (const int type : {CV_8UC3, CV_16SC1, CV_32FC2, CV_64FC1}) {
                const Mat src = randomImage(random, {41, 37}, type);
                const int side = pick(random, {3, 5, 7});
                const Mat kernel = getStructuringElement(shape, {side, side});
                const int iterations = random.uniform(1, 4);
                Mat expected;
                morphologyEx(src, expected, op, kernel, {-1, -1}, iterations);
                ASSERT_TRUE(identical(
                    applied(warpcv::createMorphologyFilter(op, type, kernel, {-1, -1}, iterations),
                            src),
                    expected))
                    << describe(src, kernel.size()) << ", operation " << op << ", " << iterations
                    << " times";
            }
        }
    }
}

TEST_F(RankFilters, LargeRectanglesAreTheCpus)
{
    const Mat src = randomImage(random, {330, 260}, CV_16UC1);
    for (const int side : {15, 43, 201}) {
        const Mat square = Mat::ones(side, side, CV_8U);
        Mat expected;
        erode(src, expected, square);
        EXPECT_TRUE(identical(
            applied(warpcv::createMorphologyFilter(MORPH_ERODE, CV_16U, square), src), expected))
            << side;
    }
}

TEST_F(RankFilters, NoIterationsCopyOnlyWithoutAKernel)
{
    const Mat src = randomImage(random, {20, 20}, CV_8UC1);
    const Mat square = flat({3, 3});
    EXPECT_TRUE(identical(
        applied(warpcv::createMorphologyFilter(MORPH_DILATE, CV_8U, Mat(), {-1, -1}, 0), src),
        src));
    EXPECT_TRUE(identical(
        applied(warpcv::createMorphologyFilter(MORPH_DILATE, CV_8U, square, {-1, -1}, 0), src),
        ranked(src, 1, square)));
}

TEST_F(RankFilters, AKernelIsTakenAsBytes)
{
    const Mat src = randomImage(random, {20, 20}, CV_8UC1);
    EXPECT_TRUE(identical(
        applied(warpcv::createMorphologyFilter(MORPH_ERODE, CV_8U, Matx13f(-1, 1, 0.4)), src),
        src));
}

TEST_F(RankFilters, ExtremesPassOverANaN)
{
    Mat_<float> src(20, 20, 2.F);
    const Mat expected = src.clone();
    src(7, 7) = NAN;
    EXPECT_TRUE(identical(applied(warpcv::createBoxMinFilter(CV_32F, {3, 3}), src), expected));
    EXPECT_TRUE(identical(applied(warpcv::createBoxMaxFilter(CV_32F, {15, 15}), src), expected));
    const Mat disc = getStructuringElement(MORPH_ELLIPSE, {9, 9});
    EXPECT_TRUE(identical(applied(warpcv::createMorphologyFilter(MORPH_ERODE, CV_32F, disc), src),
                          expected));
}

TEST_F(RankFilters, MediansOfAnyTypeAndSize)
{
    for (int round = 0; round < 120; ++round) {
        const Mat src = randomImage(random, randomSize(random, 40), randomType());
        const int size = pick(random, {3, 3, 4, 5, 7, 8});
        ASSERT_TRUE(identical(applied(warpcv::createMedianFilter(src.type(), size), src),
                              medianOf(src, size | 1)))
            << describe(src, {size, size});
    }
}

TEST_F(RankFilters, MediansOfFlatAndNoisyBytesAreTheCpus)
{
    for (const int type : {CV_8UC1, CV_8UC3, CV_8UC4}) {
        const Mat noise = randomImage(random, {140, 64}, type);
        for (const Mat& src : {noise, Mat(noise > 128), Mat(noise * 0), Mat(noise >= 0)}) {
            for (const int side : {3, 5, 7, 31}) {
                Mat expected;
                medianBlur(src, expected, side);
                EXPECT_TRUE(
                    identical(applied(warpcv::createMedianFilter(type, side), src), expected))
                    << describe(src, {side, side});
            }
        }
    }
}

TEST_F(RankFilters, WideMediansOfAnyType)
{
    for (const int side : {9, 13, 17, 23, 33, 45, 47, 51, 53, 77}) {
        for (int round = 0; round < 2; ++round) {
            const Mat src = randomImage(random, randomSize(random, 45), randomType());
            ASSERT_TRUE(identical(applied(warpcv::createMedianFilter(src.type(), side), src),
                                  medianOf(src, side)))
                << describe(src, {side, side});
        }
    }
}

TEST_F(RankFilters, WideMediansOfAPictureAreTheCpusAtEveryDepth)
{
    const Mat picture = randomScene(random, {330, 290});
    for (const auto& [side, depth] : {std::pair(21, CV_32F), std::pair(53, CV_8U),
                                      std::pair(101, CV_16S), std::pair(255, CV_32F)}) {
        Mat src;
        Mat expected;
        medianBlur(picture, expected, side);
        const double shift = depth == CV_8U ? 0 : -100;
        picture.convertTo(src, depth, depth == CV_8U ? 1 : 3, shift);
        expected.convertTo(expected, depth, depth == CV_8U ? 1 : 3, shift);
        EXPECT_TRUE(identical(applied(warpcv::createMedianFilter(depth, side), src), expected))
            << describe(src, {side, side});
    }
}

TEST_F(RankFilters, AMedianOfHalfAMillionPixels)
{
    // The CPU's own counts overflow, so a few windows are sorted one by one.
    constexpr int kSide = 701;
    const Mat src = randomScene(random, {200, 150});
    const Mat result = applied(warpcv::createMedianFilter(CV_8U, kSide), src);
    Mat padded;
    copyMakeBorder(src, padded, kSide / 2, kSide / 2, kSide / 2, kSide / 2, BORDER_REPLICATE);
    for (int round = 0; round < 40; ++round) {
        const Point at(random.uniform(0, src.cols), random.uniform(0, src.rows));
        std::vector<uchar> window = padded(Rect(at, Size(kSide, kSide))).clone().reshape(1, 1);
        const auto middle = window.begin() + kSide * kSide / 2;
        std::nth_element(window.begin(), middle, window.end());
        EXPECT_EQ(result.at<uchar>(at), *middle) << at;
    }
}

TEST_F(RankFilters, MediansOfWindowsFarLargerThanTheImage)
{
    for (const Size size : {Size(4, 3), Size(1, 9), Size(7, 1), Size(1, 1)}) {
        const Mat src = randomImage(random, size, CV_16UC1);
        for (const int side : {257, 403})
            EXPECT_TRUE(identical(applied(warpcv::createMedianFilter(CV_16U, side), src),
                                  medianOf(src, side)));
    }
    // Each corner then fills a quarter of the window, and the one nearest to the pixel a little
    // more.
    const Mat corners(Matx22f(1, 2, 3, 4));
    EXPECT_TRUE(identical(applied(warpcv::createMedianFilter(CV_32F, 32767), corners),
                          Mat(Matx22f(2, 2, 3, 3))));
}

TEST_F(RankFilters, ShapesLargerThanSharedMemoryAreTheCpus)
{
    for (const int type : {CV_8UC1, CV_16SC3, CV_32FC4}) {
        Mat src = randomImage(random, {120, 90}, type);
        // Under a large shape, the extremes of plain noise are the same everywhere.
        src.setTo(100, randomSpeckles(random, src.size(), 0.998));
        for (const int shape : {MORPH_ELLIPSE, MORPH_CROSS}) {
            const Mat kernel = getStructuringElement(shape, {151, 111});
            const int op = pick(random, {MORPH_ERODE, MORPH_DILATE});
            Mat expected;
            morphologyEx(src, expected, op, kernel, {-1, -1}, 2);
            EXPECT_TRUE(identical(
                applied(warpcv::createMorphologyFilter(op, type, kernel, {-1, -1}, 2), src),
                expected))
                << describe(src, kernel.size());
        }
    }
}

TEST_F(RankFilters, BadArguments)
{
    const Mat square = flat({3, 3});
    EXPECT_TRUE(
        refuses([&] { warpcv::createMorphologyFilter(MORPH_HITMISS, CV_8U, square); }, "op is 7"));
    EXPECT_TRUE(refuses([&] { warpcv::createMorphologyFilter(MORPH_OPEN, CV_8U, square * 0); },
                        "no element"));
    EXPECT_TRUE(refuses(
        [&] {
            warpcv::createMorphologyFilter(MORPH_OPEN, CV_8U, square, {0, 3});
        },
        "anchor"));
    EXPECT_TRUE(refuses(
        [] {
            warpcv::createMorphologyFilter(MORPH_OPEN, CV_8U, Mat(), {0, 0}, -1);
        },
        "iterations"));
    EXPECT_TRUE(refuses(
        [&] {
            warpcv::createMorphologyFilter(MORPH_OPEN, CV_8U, square, {0, 0}, INT_MAX);
        },
        "iterations"));
    EXPECT_TRUE(refuses([] { warpcv::createMedianFilter(CV_8U, 2); }, "windowSize"));
    EXPECT_TRUE(refuses([] { warpcv::createMedianFilter(CV_8U, INT_MAX); }, "the window"));
    EXPECT_TRUE(refuses([] { warpcv::createMedianFilter(CV_8U, 3, 0); }, "partition"));
}

TEST(MorphologyLimits, TooManyIterationsAreRefusedAtOnce)
{
    const cv::Mat cross = cv::getStructuringElement(cv::MORPH_CROSS, {3, 3});
    const auto create = [&](int iterations) {
        cv::warpcv::createMorphologyFilter(cv::MORPH_ERODE, CV_8U, cross, {-1, -1}, iterations);
    };
    EXPECT_NO_THROW(create(32767));
    EXPECT_TRUE(support::refuses([&] { create(INT_MAX); }, "iterations"));
}

} // namespace

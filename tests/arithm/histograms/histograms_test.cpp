// SPDX-License-Identifier: Apache-2.0
#include "arithm/histograms/reference.hpp"
#include "support/backend.hpp"
#include "support/checks.hpp"
#include "support/images.hpp"
#include "support/scenes.hpp"

#include <gtest/gtest.h>
#include <opencv2/warpcv.hpp>

#include <numeric>

namespace {

using namespace cv;
using namespace support;
using cuda::GpuMat;

class Histograms : public testing::Test {
protected:
    static Mat rowOf(const std::vector<double>& levels, int depth)
    {
        Mat row;
        Mat(levels).reshape(1, 1).convertTo(row, depth);
        return row;
    }

    /// Sorted whole numbers, some of which may be equal.
    std::vector<double> randomLevels(int depth)
    {
        std::vector<double> levels(random.uniform(2, 40));
        const int reach = depth == CV_16U || depth == CV_16S ? 70000 : 300;
        for (double& level : levels)
            level = random.uniform(-reach / 2, reach);
        std::sort(levels.begin(), levels.end());
        return levels;
    }

    RNG random{7};
    GpuMat result;
};

TEST_F(Histograms, OnlyTheRoiAndTheMaskCount)
{
    for (int left = 0; left < 10; ++left) {
        Mat parent = Mat::zeros(12, 32, CV_8U);
        const Rect roi(left, 2, 16, 8);
        parent(roi) = 7;
        warpcv::calcHist(GpuMat(parent)(roi), result);
        EXPECT_EQ(Mat(result).at<int>(7), 128);
        EXPECT_EQ(countNonZero(Mat(result)), 1);

        const Mat src = randomImage(random, randomSize(random, 400), CV_8U);
        const Mat mask = randomMask(random, src.size());
        warpcv::calcHist(uploadAsRoi(random, src), uploadAsRoi(random, mask), result);
        EXPECT_TRUE(identical(Mat(result), histogramOf(src, evenLevelsOf(256, 0, 256), 0, mask)));
    }
}

TEST_F(Histograms, EvenLevelsWidenTheFirstGaps)
{
    warpcv::evenLevels(result, 8, -10, 0);
    EXPECT_TRUE(identical(Mat(result), rowOf({-10, -8, -6, -4, -3, -2, -1, 0}, CV_32S)));
    Mat host;
    warpcv::evenLevels(host, 3, INT_MIN, INT_MAX);
    EXPECT_TRUE(identical(host, rowOf({INT_MIN, 0, INT_MAX}, CV_32S)));
    warpcv::evenLevels(result, 1000, 5, 700);
    EXPECT_TRUE(identical(Mat(result), rowOf(evenLevelsOf(999, 5, 700), CV_32S)));
}

TEST_F(Histograms, TheWidthOfEvenBinsIsRoundedUpForGreyBytes)
{
    const Mat src = randomImage(random, {90, 70}, CV_8U);
    warpcv::histEven(GpuMat(src), result, 4, 10, 20);
    EXPECT_TRUE(identical(Mat(result), histogramOf(src, {10, 13, 16, 19, 21})));
    warpcv::histEven(GpuMat(src), result, 2, 10, 20);
    EXPECT_TRUE(identical(Mat(result), histogramOf(src, {10, 15, 20})));
    warpcv::histEven(GpuMat(src), result, 300, -20, 400);
    EXPECT_TRUE(identical(Mat(result), histogramOf(src, evenLevelsOf(300, -20, 580))));
}

TEST_F(Histograms, EvenBinsOfEachChannel)
{
    for (int round = 0; round < 40; ++round) {
        const int depth = pick(random, {CV_8U, CV_8S, CV_16U, CV_16S});
        const Mat src =
            randomImage(random, randomSize(random, 200), CV_MAKETYPE(depth, 1 + round % 4));
        int sizes[] = {pick(random, {1, 30, 20000}), 256, 7, 1000};
        int lowest[] = {pick(random, {-100, INT_MIN}), 0, 3, -40000};
        int highest[] = {pick(random, {90, 60000, INT_MAX}), 256, 250, 70000};
        GpuMat histograms[4];
        warpcv::histEven(uploadAsRoi(random, src), histograms, sizes, lowest, highest);
        for (int c = 0; c < src.channels(); ++c)
            ASSERT_TRUE(
                identical(Mat(histograms[c]),
                          histogramOf(src, evenLevelsOf(sizes[c], lowest[c], highest[c]), c)))
                << typeToString(src.type()) << ", channel " << c;
    }
}

TEST_F(Histograms, EvenBinsCountEveryValueOfTheirRange)
{
    for (const auto& [bins, top] :
         {std::pair{1000, 4096}, {256, 1000}, {7, 100}, {300, 200}, {30000, 65536}}) {
        for (const int depth : {CV_8U, CV_16U}) {
            const int end = depth == CV_8U ? std::min(top, 256) : top;
            Mat_<int> values(1, end);
            std::iota(values.begin(), values.end(), 0);
            Mat counts;
            warpcv::histEven(withDepth(values, depth), counts, bins, 0, top);
            EXPECT_EQ(cv::sum(counts)[0], end);
            if (depth == CV_16U) {
                Mat_<int> levels;
                warpcv::evenLevels(levels, bins + 1, 0, top);
                EXPECT_TRUE(
                    identical(counts, levels.colRange(1, bins + 1) - levels.colRange(0, bins)));
            }
        }
    }
}

TEST_F(Histograms, LevelsMayNotFall)
{
    for (const int depth : {CV_8U, CV_16U, CV_32F}) {
        const GpuMat src(withDepth(randomImage(random, {300, 40}, CV_8U), depth));
        const Mat levels =
            withDepth(Mat(Matx14d(0, 200, 100, 256)), depth == CV_32F ? CV_32F : CV_32S);
        const GpuMat onDevice(levels);
        const GuardedImage counts({3, 1}, CV_32S);
        cuda::Stream stream;
        EXPECT_TRUE(refuses([&] { warpcv::histRange(src, counts.view(), levels, stream); },
                            "may not fall"));
        EXPECT_TRUE(
            refuses([&] { warpcv::histRange(src, counts.view(), onDevice); }, "may not fall"));
        EXPECT_TRUE(counts.untouched());
        // On a stream the call may not wait, so only the kernel can detect the bad levels.
        warpcv::histRange(src, counts.view(), onDevice, stream);
        stream.waitForCompletion();
        EXPECT_TRUE(identical(Mat(counts.view()), Mat(1, 3, CV_32S, Scalar(-1))));
    }
}

TEST_F(Histograms, ARangeMayBeWrittenOverItsLevels)
{
    const Mat src = randomImage(random, {90, 40}, CV_16U);
    const GpuMat levels{Mat(Matx<int, 1, 3>(0, 9000, 50000))};
    warpcv::histRange(src, levels.colRange(0, 2), levels);
    EXPECT_TRUE(identical(Mat(levels.colRange(0, 2)), histogramOf(src, {0, 9000, 50000})));
}

TEST_F(Histograms, ClaheOf16UEqualsTheCpusAndTakesScratchInProportion)
{
    Mat scene;
    randomScene(random, {300, 200}).convertTo(scene, CV_16U, 16, 5000);
    for (const Size grid : {Size(1, 1), Size(2, 2), Size(7, 3), Size(32, 20)}) {
        for (const double limit : {0.0, 40.0, 2000.0}) {
            warpcv::releaseScratch();
            Mat actual;
            Mat expected;
            warpcv::createCLAHE(limit, grid)->apply(scene, actual);
            cv::createCLAHE(limit, grid)->apply(scene, expected);
            EXPECT_TRUE(withinRounding(actual, expected)) << grid << limit;
            // A GPU's pool grows by 32 MiB. A table for each of 640 tiles would take 240 MiB.
            EXPECT_LE(warpcv::getScratchBytes(),
                      backend::isEmulator() ? 24 * scene.total() : size_t{32} << 20);
        }
    }
}

TEST_F(Histograms, RangesOfEachChannel)
{
    for (int round = 0; round < 60; ++round) {
        const int depth = pick(random, {CV_8U, CV_8S, CV_16U, CV_16S, CV_16F, CV_32F});
        const Mat src =
            randomImage(random, randomSize(random, 200), CV_MAKETYPE(depth, 1 + round % 4));
        std::vector<double> levels[4];
        GpuMat rows[4];
        for (int c = 0; c < src.channels(); ++c) {
            levels[c] = randomLevels(depth);
            rows[c].upload(rowOf(levels[c], depth >= CV_32F ? CV_32F : CV_32S));
        }
        GpuMat histograms[4];
        warpcv::histRange(uploadAsRoi(random, src), histograms, rows);
        for (int c = 0; c < src.channels(); ++c)
            ASSERT_TRUE(identical(Mat(histograms[c]), histogramOf(src, levels[c], c)))
                << typeToString(src.type()) << ", channel " << c;
    }
}

TEST_F(Histograms, ANaNIsInNoBin)
{
    warpcv::histRange(Mat(Matx14f(NAN, 1, INFINITY, -INFINITY)), result,
                      Matx13f(-INFINITY, 0, INFINITY));
    EXPECT_TRUE(identical(Mat(result), rowOf({1, 1}, CV_32S)));
}

TEST_F(Histograms, EqualizingFewLevelsIsTheCpus)
{
    const Mat noise = randomImage(random, {16, 16}, CV_8U);
    for (const Mat& src : {Mat(noise * 0 + 77), Mat((noise > 99) / 255 * 190 + 10), Mat(noise / 30),
                           Mat(noise * 0)}) {
        Mat expected;
        cv::equalizeHist(src, expected);
        warpcv::equalizeHist(GpuMat(src), result);
        EXPECT_TRUE(identical(Mat(result), expected));
    }
}

TEST_F(Histograms, ClaheOfAnyGridLimitAndShiftIsTheCpus)
{
    const Ptr<cuda::CLAHE> ours = warpcv::createCLAHE();
    const Ptr<cv::CLAHE> cpu = cv::createCLAHE();
    const auto expectAsOnTheCpu = [&](Size size, int depth, Size grid, double limit, int shift) {
        for (cv::CLAHE* each : {static_cast<cv::CLAHE*>(ours.get()), cpu.get()}) {
            each->setTilesGridSize(grid);
            each->setClipLimit(limit);
            each->setBitShift(shift);
        }
        const Mat src = randomImage(random, size, depth) / pick(random, {1, 9});
        Mat expected;
        cpu->apply(src, expected);
        ours->apply(uploadAsRoi(random, src), result);
        EXPECT_TRUE(within(Mat(result), expected, 1 << shift))
            << size << " " << grid << " " << limit;
    };
    for (const double limit : {0, 5, 40}) {
        expectAsOnTheCpu({67, 45}, CV_8U, {8, 8}, limit, 0);
        expectAsOnTheCpu({64, 45}, CV_16U, {8, 8}, limit, 8);
        expectAsOnTheCpu({400, 150}, CV_8U, {2, 1}, limit, 3);
        expectAsOnTheCpu({3, 5}, CV_8U, {8, 8}, limit, 0);
    }
    expectAsOnTheCpu({67, 45}, CV_16U, {2, 2}, 5, 0);
}

TEST_F(Histograms, BadArgumentsLeaveTheOutputsAlone)
{
    const GpuMat grey(Mat::zeros(4, 4, CV_8U));
    const GpuMat levels(rowOf({0, 1, 2}, CV_32S));
    EXPECT_TRUE(refuses([&] { warpcv::calcHist(grey, grey.colRange(0, 2), result); }, "mask"));
    EXPECT_TRUE(refuses([&] { warpcv::histEven(grey, result, 0, 0, 9); }, "histSize"));
    EXPECT_TRUE(refuses([&] { warpcv::histEven(grey, result, 3, 9, 9); }, "must rise"));
    EXPECT_TRUE(refuses([&] { warpcv::evenLevels(result, 1, 0, 9); }, "nLevels"));
    EXPECT_TRUE(refuses([&] { warpcv::histRange(grey, result, levels.colRange(0, 1)); }, "levels"));
    EXPECT_TRUE(refuses([&] { warpcv::histRange(grey, result, Matx13f()); }, "CV_32S"));
    EXPECT_TRUE(
        refuses([&] { warpcv::histRange(grey, static_cast<GpuMat*>(nullptr), &levels); }, "null"));
    EXPECT_TRUE(result.empty());

    GpuMat histograms[4];
    const GpuMat rows[] = {levels, GpuMat()};
    EXPECT_TRUE(refuses([&] { warpcv::histRange(grey.reshape(2), histograms, rows); }, "empty"));
    EXPECT_TRUE(histograms[0].empty());

    EXPECT_TRUE(refuses([] { warpcv::createCLAHE(NAN); }, "clipLimit"));
    EXPECT_TRUE(refuses([] { warpcv::createCLAHE(2, {0, 8}); }, "tileGridSize"));
    EXPECT_TRUE(refuses(
        [&] {
            warpcv::createCLAHE(2, {INT_MAX, 8})->apply(grey, result);
        },
        "tiles"));
}

} // namespace

// SPDX-License-Identifier: Apache-2.0
// The conventions of cv::cuda's filters and histograms that its own tests leave open.
#include "stock/side_by_side.hpp"

#include <gtest/gtest.h>
#include <opencv2/cudafilters.hpp>

#define BOTH_APPLIED(src, factory, ...)                                                            \
    resultsOf(                                                                                     \
        [&](auto& dst, auto& stream) { warpcv::factory(__VA_ARGS__)->apply(src, dst, stream); },   \
        [&, stock = cuda::factory(__VA_ARGS__)](auto& dst, auto& stream) {                         \
            stock->apply(src, dst, stream);                                                        \
        })

namespace {

using namespace cv;
using namespace support;
using cuda::GpuMat;

class StockFilters : public testing::Test {
protected:
    GpuMat noise(int type) { return GpuMat(randomImage(random, {211, 157}, type)); }

    RNG random{8};
};

TEST_F(StockFilters, WeightedSumsAreTheSame)
{
    const Mat kernel = randomImage(random, {5, 5}, CV_32F) / 4000;
    for (const int type : {CV_8UC1, CV_8UC4, CV_16UC1, CV_32FC4}) {
        const GpuMat src = noise(type);
        for (int border = BORDER_CONSTANT; border <= BORDER_REFLECT_101; ++border) {
            SCOPED_TRACE(format("%s, border %d", typeToString(type).c_str(), border));
            EXPECT_TRUE(BOTH_APPLIED(src, createGaussianFilter, type, -1, {5, 5}, 1.3, 0, border)
                            .agreeWithin(0));
            EXPECT_TRUE(BOTH_APPLIED(src, createGaussianFilter, type, CV_32F, {}, 2.1, 0.8,
                                     BORDER_REPLICATE, border)
                            .agreeWithin(0));
            EXPECT_TRUE(BOTH_APPLIED(src, createSobelFilter, type, CV_16S, 0, 1, 3, 0.3, border)
                            .agreeWithin(0));
            EXPECT_TRUE(BOTH_APPLIED(src, createLinearFilter, type, -1, kernel, {1, 4}, border,
                                     {1, 2, 3, 4})
                            .agreeWithin(0));
        }
    }
}

TEST_F(StockFilters, RectanglesHaveTheSameAnchorsAndBorders)
{
    const GpuMat src = noise(CV_8UC1);
    for (int border = BORDER_CONSTANT; border <= BORDER_REFLECT_101; ++border) {
        SCOPED_TRACE(border);
        EXPECT_TRUE(
            BOTH_APPLIED(src, createBoxFilter, CV_8U, -1, {6, 3}, {1, 2}, border, 90).agree());
        EXPECT_TRUE(BOTH_APPLIED(src, createBoxMaxFilter, CV_8U, {6, 3}, {1, 2}, border, 90)
                        .agreeWithin(0));
        EXPECT_TRUE(BOTH_APPLIED(src, createBoxMinFilter, CV_8U, {4, 4}, {-1, -1}, border, 90)
                        .agreeWithin(0));
        EXPECT_TRUE(
            BOTH_APPLIED(src, createRowSumFilter, CV_8U, CV_32F, 6, 1, border, 90).agreeWithin(0));
        EXPECT_TRUE(BOTH_APPLIED(src, createColumnSumFilter, CV_8U, CV_32F, 6, 1, border, 90)
                        .agreeWithin(0));
    }
}

TEST_F(StockFilters, LopsidedMasksLieTheSameWay)
{
    const Mat mask(Matx<uchar, 2, 4>(1, 1, 0, 0, 0, 1, 0, 1));
    // With this mask, NPP takes other pixels in the last column and the last two rows.
    const auto agreeBeforeTheEdge = [](const Results& results, int passes) {
        const Rect clear(0, 0, results.ours.cols - (2 * passes - 1),
                         results.ours.rows - 2 * passes);
        return identical(results.ours(clear), results.stock(clear));
    };
    for (const int type : {CV_8UC1, CV_8UC4, CV_32FC1}) {
        const GpuMat src = noise(type);
        for (int op = MORPH_ERODE; op <= MORPH_BLACKHAT; ++op)
            EXPECT_TRUE(agreeBeforeTheEdge(
                BOTH_APPLIED(src, createMorphologyFilter, op, type, mask, {1, 0}),
                op <= MORPH_DILATE ? 1 : 2))
                << typeToString(type) << ", operation " << op;
    }
    const GpuMat src = noise(CV_8UC1);
    EXPECT_TRUE(agreeBeforeTheEdge(
        BOTH_APPLIED(src, createMorphologyFilter, MORPH_DILATE, CV_8U, mask, {1, 0}, 3), 3));
}

TEST_F(StockFilters, HistogramsHaveTheSameBins)
{
    EXPECT_TRUE(BOTH(evenLevels, dst, 11, -3, 256).agreeWithin(0));
    const GpuMat levels(Mat(Matx<int, 1, 5>(-5, 17, 18, 200, 9000)));
    for (const int type : {CV_8UC1, CV_16UC1, CV_16SC1}) {
        const GpuMat src = noise(type);
        // Except for 8UC1, cv::cuda counts the whole range only if the bins divide it evenly.
        const int highest = type == CV_8UC1 ? 250 : 3 + 7 * 4000;
        EXPECT_TRUE(BOTH(histEven, src, dst, 7, 3, highest).agreeWithin(0)) << typeToString(type);
        EXPECT_TRUE(BOTH(histRange, src, dst, levels).agreeWithin(0)) << typeToString(type);
    }
    const GpuMat floats = noise(CV_32FC1);
    const GpuMat floatLevels(Mat(Matx14f(-50, 0.5, 7, 300)));
    EXPECT_TRUE(BOTH(histRange, floats, dst, floatLevels).agreeWithin(0));

    const GpuMat colour = noise(CV_8UC4);
    int sizes[] = {7, 30, 256, 2};
    int lowest[] = {3, 0, 0, 100};
    int highest[] = {248, 240, 256, 112};
    GpuMat ours[4];
    GpuMat stock[4];
    warpcv::histEven(colour, ours, sizes, lowest, highest);
    cuda::histEven(colour, stock, sizes, lowest, highest);
    for (int c = 0; c < 4; ++c)
        EXPECT_TRUE(identical(Mat(ours[c]), Mat(stock[c]))) << "channel " << c;
}

} // namespace

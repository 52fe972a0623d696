// SPDX-License-Identifier: Apache-2.0
#include "filters/filter_test.hpp"
#include "support/backend.hpp"

namespace {

using namespace cv;
using namespace support;

class SumFilters : public FilterTest {
protected:
    static testing::AssertionResult agrees(const Mat& actual, const Mat& expected)
    {
        return expected.depth() == CV_64F ? within(actual, expected, 1e-9)
                                          : withinRounding(actual, expected);
    }
};

TEST_F(SumFilters, SeparableOfAnyTypeSizeAnchorAndBorders)
{
    for (int round = 0; round < 150; ++round) {
        const Mat src = randomImage(random, randomSize(random, 70), randomType());
        const Size size = randomSize(random, round % 3 == 0 ? 40 : 9);
        const Mat across = randomKernel({size.width, 1});
        const Mat down = randomKernel({size.height, 1});
        const Surroundings around{randomSurroundings(size).anchor, randomBorder(), randomBorder()};
        const int depth = pick(random, {src.depth(), CV_8U, CV_16S, CV_32F, CV_64F});
        const Mat result =
            applied(warpcv::createSeparableLinearFilter(src.type(), depth, across, down,
                                                        around.anchor, around.across, around.down),
                    src);
        const Mat expected = correlated(src, depth, product(across, down), around);
        // A float has too few digits for the fraction of a 16-bit sum.
        ASSERT_TRUE(depth == CV_32F ? withinShare(result, expected, 1e-5)
                                    : agrees(result, expected))
            << describe(src, size) << " to " << depthToString(depth);
    }
}

TEST_F(SumFilters, LinearOfAnyTypeSizeAnchorAndBorder)
{
    for (int round = 0; round < 100; ++round) {
        const Mat src = randomImage(random, randomSize(random, 60), randomType());
        const Mat kernel = randomKernel(randomSize(random, round % 5 == 0 ? 36 : 8));
        const Surroundings around = randomSurroundings(kernel.size());
        ASSERT_TRUE(agrees(applied(warpcv::createLinearFilter(src.type(), -1, kernel, around.anchor,
                                                              around.across, around.constant),
                                   src),
                           correlated(src, -1, kernel, around)))
            << describe(src, kernel.size());
    }
}

TEST_F(SumFilters, BoxOfAnyTypeSizeAnchorAndBorder)
{
    for (int round = 0; round < 100; ++round) {
        const Mat src = randomImage(random, randomSize(random, 60), randomType());
        const Size size = randomSize(random, round % 5 == 0 ? 70 : 16);
        const Surroundings around = randomSurroundings(size);
        ASSERT_TRUE(agrees(applied(warpcv::createBoxFilter(src.type(), -1, size, around.anchor,
                                                           around.across, around.constant),
                                   src),
                           correlated(src, -1, flat(size, 1.0 / size.area()), around)))
            << describe(src, size);
    }
}

TEST_F(SumFilters, BoxesOfBytesGiveTheGenericOnesResult)
{
    for (int round = 0; round < 24; ++round) {
        const Mat src = randomImage(random, randomSize(random, 230), CV_8UC(round % 4 + 1)) |
                        Scalar::all(round < 4 ? 255 : 0);
        // Over a large box, the extremes of plain noise are the same everywhere.
        if (round >= 12)
            Mat(src).setTo(128, randomSpeckles(random, src.size(), 0.995));
        const Size size = randomSize(random, round % 3 == 0 ? 80 : 18);
        const Surroundings around = randomSurroundings(size);
        for (const auto& filter : {warpcv::createBoxFilter(src.type(), -1, size, around.anchor,
                                                           around.across, around.constant),
                                   warpcv::createBoxMinFilter(src.type(), size, around.anchor,
                                                              around.across, around.constant),
                                   warpcv::createBoxMaxFilter(src.type(), size, around.anchor,
                                                              around.across, around.constant)}) {
            const Mat tuned = applied(filter, src);
            const KernelChoice generic(KernelChoice::kEvery[3]);
            EXPECT_TRUE(identical(tuned, applied(filter, src))) << describe(src, size);
        }
    }
}

TEST_F(SumFilters, EverySmallKernelForBytesGivesTheGenericOnesResult)
{
    const auto expectSame = [&](const Ptr<cuda::Filter>& filter, const Mat& src) {
        const Mat tuned = applied(filter, src);
        const KernelChoice generic(KernelChoice::kEvery[3]);
        EXPECT_TRUE(identical(tuned, applied(filter, src))) << typeToString(tuned.type());
    };
    for (const int type : {CV_8UC1, CV_8UC3, CV_8UC4}) {
        for (const int side : {3, 5}) {
            const Mat src = randomImage(random, {531, 75}, type);
            for (const int depth : {CV_8U, CV_16S, CV_32F})
                expectSame(warpcv::createSeparableLinearFilter(type, depth, randomKernel({side, 1}),
                                                               randomKernel({side, 1}), {-1, -1},
                                                               randomBorder(), randomBorder()),
                           src);
            expectSame(warpcv::createLinearFilter(type, -1, randomKernel({side, side})), src);
            expectSame(warpcv::createBoxFilter(type, -1, {side, side}), src);
            expectSame(warpcv::createSobelFilter(type, CV_32F, 1, 0, side, 1e20), src);
            expectSame(warpcv::createSobelFilter(type, CV_32F, 0, 1, side, 1e-20), src);
        }
    }
}

TEST_F(SumFilters, EveryTileShapeGivesTheSameResult)
{
    for (const int type : {CV_8UC3, CV_32FC1}) {
        const Mat src = randomImage(random, {401, 139}, type);
        const auto filter = warpcv::createGaussianFilter(type, -1, {15, 7}, 2);
        const Mat planned = applied(filter, src);
        for (const int width : {16, 32, 48, 64, 96, 128, 192, 256}) {
            const KernelChoice choice({0, true, true, {}, width, random.uniform(1, 9)});
            EXPECT_TRUE(identical(applied(filter, src), planned)) << width;
        }
    }
}

TEST_F(SumFilters, KernelsFarLongerThanTheImage)
{
    const Mat src = randomImage(random, {16, 16}, CV_8UC3);
    for (const Size size : {Size(33, 33), Size(301, 301), Size(5, 2501), Size(9001, 3)}) {
        Mat expected;
        sepFilter2D(src, expected, -1, getGaussianKernel(size.width, 0),
                    getGaussianKernel(size.height, 0));
        EXPECT_TRUE(
            agrees(applied(warpcv::createGaussianFilter(src.type(), -1, size, 0), src), expected))
            << size;
        blur(src, expected, size, {-1, -1}, BORDER_REPLICATE);
        EXPECT_TRUE(agrees(
            applied(warpcv::createBoxFilter(src.type(), -1, size, {-1, -1}, BORDER_REPLICATE), src),
            expected))
            << size;
    }
}

TEST_F(SumFilters, LinearKernelsLargerThanSharedMemory)
{
    for (const Size size : {Size(101, 101), Size(300, 4), Size(1, 700)}) {
        for (const int type : {CV_8UC3, CV_32FC1}) {
            const Mat src = randomImage(random, {37, 21}, type);
            const Mat kernel = randomKernel(size);
            const Surroundings around = randomSurroundings(size);
            const auto filter = warpcv::createLinearFilter(type, -1, kernel, around.anchor,
                                                           around.across, around.constant);
            const Mat inPieces = applied(filter, src);
            EXPECT_TRUE(agrees(inPieces, correlated(src, -1, kernel, around)))
                << describe(src, size);
            const KernelChoice direct({0, false});
            EXPECT_TRUE(identical(inPieces, applied(filter, src))) << describe(src, size);
        }
    }
}

TEST_F(SumFilters, LongBoxesOfWordsDoNotDrift)
{
    const Mat src = randomImage(random, {23, 19}, CV_16UC4) | Scalar::all(0xF000);
    for (const Size size : {Size(32767, 1), Size(1, 32767), Size(257, 257)}) {
        const Surroundings around{
            {-1, -1}, BORDER_CONSTANT, BORDER_CONSTANT, {65535, 60001, 3, 50003}};
        const auto filter = warpcv::createBoxFilter(src.type(), -1, size, around.anchor,
                                                    around.across, around.constant);
        EXPECT_TRUE(agrees(applied(filter, src),
                           correlated(src, -1, flat(size, 1.0 / size.area()), around)))
            << size;
    }
}

TEST_F(SumFilters, AGraphKeepsALongKernelAfterItsFilterIsGone)
{
    const Mat pixels = randomImage(random, {50, 40}, CV_32FC1);
    const Mat kernel = randomKernel({41, 41});
    const cuda::GpuMat src(pixels);
    cuda::GpuMat dst(pixels.size(), pixels.type());
    cuda::Stream stream;
    const auto graph = backend::capture(
        stream, [&] { warpcv::createLinearFilter(CV_32F, -1, kernel)->apply(src, dst, stream); });
    if (!graph)
        GTEST_SKIP() << "graphs need a GPU";
    graph->replay();
    stream.waitForCompletion();
    EXPECT_TRUE(agrees(Mat(dst), correlated(pixels, -1, kernel)));
}

TEST_F(SumFilters, OnlyALinearFilterTakesABorderThatNoPixelHolds)
{
    const Mat black = Mat::zeros(5, 5, CV_8U);
    const Point middle(-1, -1);
    EXPECT_EQ(applied(warpcv::createLinearFilter(CV_8U, -1, flat({3, 3}, 1.0 / 9), middle,
                                                 BORDER_CONSTANT, 300),
                      black)
                  .at<uchar>(0, 2),
              100);
    EXPECT_EQ(
        applied(warpcv::createBoxFilter(CV_8U, -1, {3, 3}, middle, BORDER_CONSTANT, 300), black)
            .at<uchar>(0, 2),
        85);
}

TEST_F(SumFilters, LongSumsOfWordsAreExact)
{
    const Mat bright(3, 9, CV_16U, Scalar(65535));
    EXPECT_TRUE(identical(applied(warpcv::createRowSumFilter(CV_16U, CV_32S, 1001), bright),
                          Mat(3, 9, CV_32S, Scalar(1001 * 65535))));
    EXPECT_TRUE(identical(applied(warpcv::createBoxFilter(CV_16U, -1, {4001, 3}), bright), bright));
}

TEST_F(SumFilters, KernelsAreTheCpus)
{
    const Mat src = randomImage(random, {47, 33}, CV_64FC1);
    Mat expected;
    for (const int ksize : {1, 3, 5, 9}) {
        Laplacian(src, expected, -1, ksize, 0.5);
        EXPECT_TRUE(withinShare(applied(warpcv::createLaplacianFilter(CV_64F, -1, ksize, 0.5), src),
                                expected, 1e-12));
        Sobel(src, expected, -1, 0, 2, ksize, 3);
        EXPECT_TRUE(withinShare(applied(warpcv::createSobelFilter(CV_64F, -1, 0, 2, ksize, 3), src),
                                expected, 1e-12));
    }
    for (const double sigma : {0.3, 1.0, 2.5, 6.1}) {
        GaussianBlur(src, expected, {}, sigma, sigma / 2);
        EXPECT_TRUE(
            agrees(applied(warpcv::createGaussianFilter(CV_64F, -1, {}, sigma, sigma / 2), src),
                   expected));
    }
}

TEST_F(SumFilters, AnEmptyKernelLeavesItsAxisAlone)
{
    const Mat src = randomImage(random, {30, 20}, CV_16SC3);
    const Matx13f slope(-1, 0, 1);
    EXPECT_TRUE(identical(
        applied(warpcv::createSeparableLinearFilter(CV_16SC3, -1, noArray(), slope, {2, 0}), src),
        correlated(src, -1, Mat(slope).t(), {{0, 0}})));
    EXPECT_TRUE(identical(
        applied(warpcv::createSeparableLinearFilter(CV_16SC3, -1, Mat(), Mat()), src), src));
}

TEST_F(SumFilters, ANaNReachesOnlyItsNeighbours)
{
    Mat_<float> src(90, 90, 1.F);
    src(40, 40) = NAN;
    for (const auto& filter : {warpcv::createBoxFilter(CV_32F, -1, {15, 9}),
                               warpcv::createGaussianFilter(CV_32F, -1, {15, 9}, 3)}) {
        const Mat result = applied(filter, src);
        EXPECT_EQ(countNonZero(result > 0.99), 90 * 90 - 15 * 9);
    }
}

TEST_F(SumFilters, BadArguments)
{
    const Mat one = Mat::ones(3, 3, CV_32F);
    EXPECT_TRUE(refuses([] { warpcv::createBoxFilter(CV_8UC(5), -1, {3, 3}); }, "srcType"));
    EXPECT_TRUE(refuses([] { warpcv::createBoxFilter(-1, -1, {3, 3}); }, "srcType"));
    EXPECT_TRUE(refuses([] { warpcv::createBoxFilter(CV_8U, -1, {3, 0}); }, "ksize is 3x0"));
    EXPECT_TRUE(refuses([] { warpcv::createBoxFilter(CV_8U, -1, {3, 3}, {3, 0}); }, "anchor"));
    EXPECT_TRUE(refuses([] { warpcv::createRowSumFilter(CV_8U, -1, 3, -1, BORDER_TRANSPARENT); },
                        "borderMode"));
    EXPECT_TRUE(refuses([] { warpcv::createGaussianFilter(CV_8U, -1, {4, 3}, 1); }, "odd"));
    EXPECT_TRUE(refuses([] { warpcv::createGaussianFilter(CV_8U, -1, {}, 0); }, "ksize"));
    EXPECT_TRUE(refuses([] { warpcv::createGaussianFilter(CV_8U, -1, {}, 1e300); }, "ksize"));
    EXPECT_TRUE(refuses([] { warpcv::createGaussianFilter(CV_8U, -1, {3, 3}, NAN); }, "sigma1"));
    EXPECT_TRUE(refuses([] { warpcv::createSobelFilter(CV_8U, -1, 0, 0); }, "dx and dy"));
    EXPECT_TRUE(refuses([] { warpcv::createSobelFilter(CV_8U, -1, 3, 0, 3); }, "dx and dy"));
    EXPECT_TRUE(refuses([] { warpcv::createScharrFilter(CV_8U, -1, 1, 1); }, "dx and dy"));
    EXPECT_TRUE(refuses([] { warpcv::createLaplacianFilter(CV_8U, -1, 33); }, "ksize"));
    EXPECT_TRUE(refuses([] { warpcv::createLinearFilter(CV_8U, -1, Mat()); }, "kernel"));
    EXPECT_TRUE(refuses([&] { warpcv::createLinearFilter(CV_8U, -1, one * NAN); }, "finite"));
    EXPECT_TRUE(refuses([&] { warpcv::createLinearFilter(CV_8U, -1, cuda::GpuMat(one)); }, "host"));
}

} // namespace

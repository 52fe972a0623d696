// SPDX-License-Identifier: Apache-2.0
#include "stock/side_by_side.hpp"
#include "support/kernel_choice.hpp"

namespace {

using namespace support;
using cv::Mat;
using cv::Size;
using cv::cuda::GpuMat;

class Warping : public testing::TestWithParam<int> {
protected:
    static constexpr int kRounds = 30;

    Size anySize() { return randomSize(random, 300) + Size(8, 8); }
    GpuMat anyImage() { return GpuMat(randomImage(random, anySize(), GetParam())); }

    /// cv::cuda sends most whole images to NPP, and an offset ROI to its own kernel.
    GpuMat offsetSquare(int side)
    {
        const GpuMat parent(randomImage(random, {side + 1, side + 1}, GetParam()));
        return parent(cv::Rect(1, 1, side, side));
    }

    /// A random rotation and scale about a square's centre. With 3 rows, it also has perspective.
    Mat anyMatrix(int side, int rows)
    {
        Mat matrix = cv::getRotationMatrix2D(
            cv::Point(side, side) / 2, random.uniform(-180.0, 180.0), random.uniform(0.8, 1.25));
        if (rows == 3)
            matrix.push_back(
                Mat(cv::Matx13d(random.uniform(-2e-4, 2e-4), random.uniform(-2e-4, 2e-4), 1)));
        return matrix;
    }

    /// cv::cuda rounds each tap's distance as a float near 300, to 2^-15 of a pixel on each axis,
    /// and noise can cross its whole range within one pixel.
    static testing::AssertionResult agree(const Results& results)
    {
        const int depth = results.stock.depth();
        const double range = depth == CV_32F ? 500 : 1 << 8 * results.stock.elemSize1();
        return results.agreeWithin(range * 0x1p-14 + (depth == CV_32F ? 0 : 1));
    }

    cv::RNG random{41};
    const cv::Scalar value{3, 77, 200, 128};
};

TEST_P(Warping, Resize)
{
    for (int round = 0; round < kRounds; ++round) {
        const GpuMat src = anyImage();
        const Size size = anySize();
        const int interpolation = round % 5;
        EXPECT_TRUE(agree(BOTH(resize, src, dst, size, 0, 0, interpolation)))
            << interpolation << src.size() << size;
    }
}

TEST_P(Warping, WarpsAndRemap)
{
    for (int round = 0; round < kRounds; ++round) {
        const KernelChoice choice({0, round % 4 < 2});
        const int side = random.uniform(30, 300);
        const GpuMat src = offsetSquare(side);
        const int interpolation = round % 3;
        const int flags = interpolation | (round % 2 == 0 ? cv::WARP_INVERSE_MAP : 0);
        const int border = round % 5;
        // cv::cuda's reflected borders are wrong beyond the first reflection.
        const Size size = border == cv::BORDER_REFLECT || border == cv::BORDER_REFLECT_101
                              ? src.size()
                              : anySize();
        const Mat affine = anyMatrix(side, 2);
        const Mat perspective = anyMatrix(side, 3);
        SCOPED_TRACE(cv::format("flags %d, border %d", flags, border));
        EXPECT_TRUE(agree(BOTH(warpAffine, src, dst, affine, size, flags, border, value)));
        EXPECT_TRUE(
            agree(BOTH(warpPerspective, src, dst, perspective, size, flags, border, value)));

        GpuMat xs;
        GpuMat ys;
        cv::cuda::buildWarpPerspectiveMaps(perspective, true, size, xs, ys);
        EXPECT_TRUE(agree(BOTH(remap, src, dst, xs, ys, interpolation, border, value)));
    }
}

TEST_P(Warping, Pyramids)
{
    for (int round = 0; round < kRounds; ++round) {
        const GpuMat src = anyImage();
        EXPECT_TRUE(BOTH(pyrDown, src, dst).agree()) << src.size();
        EXPECT_TRUE(BOTH(pyrUp, src, dst).agree()) << src.size();
    }
}

// NPP rounds positions in its own way, so a few land on the other side of an edge or of a tie.
TEST_P(Warping, Rotate)
{
    for (int round = 0; round < kRounds; ++round) {
        Mat pixels = randomImage(random, anySize(), GetParam());
        cv::normalize(pixels, pixels, 0, 255, cv::NORM_MINMAX);
        const GpuMat src(pixels);
        const double angle = random.uniform(-180.0, 180.0);
        const cv::Point2d shift(random.uniform(100.0, 200.0), random.uniform(100.0, 200.0));
        const Results results =
            BOTH(rotate, src, dst, Size(300, 300), angle, shift.x, shift.y, round % 3);
        Mat difference;
        cv::absdiff(results.ours, results.stock, difference);
        EXPECT_LE(cv::countNonZero(difference.reshape(1) > 1), 20 * src.channels()) << round;
    }
}

INSTANTIATE_TEST_SUITE_P(Types, Warping,
                         testing::Values(CV_8UC1, CV_8UC3, CV_8UC4, CV_16UC1, CV_16UC3, CV_32FC1,
                                         CV_32FC3, CV_32FC4));

TEST(WarpMaps, AreStocks)
{
    const Mat matrix(cv::Matx33d(0.9, 0.2, -7, -0.3, 1.1, 12, 4e-4, -2e-4, 1));
    const Size size(317, 203);
    GpuMat other;
    for (const bool inverse : {false, true}) {
        EXPECT_TRUE(BOTH(buildWarpAffineMaps, matrix.rowRange(0, 2), inverse, size, dst, other)
                        .agreeWithin(0));
        EXPECT_TRUE(BOTH(buildWarpAffineMaps, matrix.rowRange(0, 2), inverse, size, other, dst)
                        .agreeWithin(0));
        EXPECT_TRUE(
            BOTH(buildWarpPerspectiveMaps, matrix, inverse, size, dst, other).agreeWithin(0));
        EXPECT_TRUE(
            BOTH(buildWarpPerspectiveMaps, matrix, inverse, size, other, dst).agreeWithin(0));
    }
}

} // namespace

// SPDX-License-Identifier: Apache-2.0
// Compares with cudaarithm, on inputs that it gets right.
#include "stock/side_by_side.hpp"

#include <opencv2/cudaarithm.hpp>

#include <iostream>

#include <numeric>

namespace {

using namespace support;
using cv::Mat;
using cv::noArray;
using cv::Scalar;
using cv::Size;
using cv::cuda::GpuMat;

class Arithm : public testing::TestWithParam<int> {
protected:
    /// The values are small enough that no product overflows an int.
    GpuMat noise(int channels = 3)
    {
        const Mat image = randomImage(random, {203, 67}, CV_MAKETYPE(GetParam(), channels));
        return GpuMat(GetParam() == CV_16U ? Mat(image / 2) : image);
    }

    cv::RNG random{21};
    const GpuMat a = noise();
    const GpuMat b = noise();
};

TEST_P(Arithm, TheSameValues)
{
    const Scalar k(3.3, 100, 41.7);
    EXPECT_TRUE(BOTH(add, a, b, dst, noArray(), -1).agreeWithin(0));
    EXPECT_TRUE(BOTH(subtract, a, b, dst, noArray(), -1).agreeWithin(0));
    EXPECT_TRUE(BOTH(subtract, k, a, dst, noArray(), -1).agreeWithin(0));
    EXPECT_TRUE(BOTH(add, a, 5.0, dst, noArray(), -1).agreeWithin(0));
    EXPECT_TRUE(BOTH(multiply, a, b, dst, 1, -1).agreeWithin(0));
    EXPECT_TRUE(BOTH(divide, a, b, dst, 1, -1).agreeWithin(0));
    EXPECT_TRUE(BOTH(absdiff, a, b, dst).agreeWithin(0));
    EXPECT_TRUE(BOTH(min, a, b, dst).agreeWithin(0));
    // cv::cuda is right only for a scalar that the depth can hold.
    EXPECT_TRUE(BOTH(compare, a, Scalar(3, 100, 42), dst, cv::CMP_GT).agreeWithin(0));
    EXPECT_TRUE(BOTH(threshold, a, dst, 50.5, 100, cv::THRESH_BINARY_INV).agreeWithin(0));
    EXPECT_TRUE(BOTH(inRange, a, Scalar::all(2.5), Scalar::all(126.5), dst).agreeWithin(0));
    EXPECT_TRUE(BOTH(findMinMax, a.reshape(1), dst, noArray()).agreeWithin(0));
    EXPECT_TRUE(
        BOTH(calcNorm, b.reshape(1).rowRange(0, 1).colRange(0, 50), dst, cv::NORM_INF, noArray())
            .agreeWithin(0));
    // cv::cuda cannot reduce 8S.
    if (GetParam() != CV_8S) {
        EXPECT_TRUE(BOTH(reduce, a, dst, 1, cv::REDUCE_MAX, -1).agreeWithin(0));
    }
}

TEST(IntegerMaths, GivesTheSameValuesForEveryPositiveElement)
{
    for (const auto& [depth, highest] : {std::pair{CV_8U, 255}, {CV_16U, 65535}, {CV_16S, 32767}}) {
        cv::Mat_<int> values(1, highest + 1);
        std::iota(values.begin(), values.end(), 0);
        values(0) = 1;
        const GpuMat src(withDepth(values, depth));
        EXPECT_TRUE(BOTH(sqrt, src, dst).agreeWithin(0)) << depth;
        EXPECT_TRUE(BOTH(log, src, dst).agreeWithin(0)) << depth;
        EXPECT_TRUE(BOTH(exp, src, dst).agreeWithin(0)) << depth;
        EXPECT_TRUE(BOTH(pow, src, 0.45, dst).agree()) << depth;
    }
}

TEST_P(Arithm, TheSameButForRounding)
{
    const Scalar k(3.3, 100, 41.7);
    EXPECT_TRUE(BOTH(multiply, a, k, dst, 0.01, -1).agree());
    EXPECT_TRUE(BOTH(divide, a, k, dst, 2, -1).agree());
    EXPECT_TRUE(BOTH(addWeighted, a, 0.3, b, 0.6, 2, dst, -1).agree());
    EXPECT_TRUE(BOTH(scaleAdd, a, 0.3, b, dst).agree());
    EXPECT_TRUE(BOTH(calcSum, a, dst, noArray()).agreeWithin(1e-6));
    EXPECT_TRUE(BOTH(normalize, a.reshape(1), dst, 100, 3, cv::NORM_MINMAX, -1, noArray()).agree());
}

INSTANTIATE_TEST_SUITE_P(Depths, Arithm, testing::Range(CV_8U, CV_64F + 1));

// cv::cuda reads beyond the integrals for a window that leaves them.
TEST(RectStdDev, TheSameWhereTheWindowFits)
{
    const GpuMat image(randomImage(cv::theRNG(), {100, 80}, CV_8U));
    GpuMat sums;
    GpuMat squares;
    cv::cuda::integral(image, sums);
    cv::cuda::sqrIntegral(image, squares);
    const cv::Rect part(0, 0, 80, 60);
    const Results both = BOTH(rectStdDev, sums(part), squares(part), dst, cv::Rect(2, 1, 7, 5));
    const cv::Rect fits(0, 0, 71, 54);
    EXPECT_TRUE(within(both.ours(fits), both.stock(fits), 1e-2));
}

struct Chain {
    Mat resized; ///< The RGB bytes, in the order of the tensor.
    Mat tensor;
};

/// The usual way from a frame to a tensor, whose planes are views of one buffer.
#define CHAIN(library, convertTo)                                                                  \
    [](const GpuMat& frame, Size size) {                                                           \
        GpuMat tensor = cv::cuda::createContinuous(3, size.area(), CV_32F);                        \
        GpuMat planes[3];                                                                          \
        for (int c = 0; c < 3; ++c)                                                                \
            planes[c] = GpuMat(size, CV_32F, tensor.ptr(c));                                       \
        GpuMat bytes;                                                                              \
        GpuMat floats;                                                                             \
        library::resize(frame, bytes, size);                                                       \
        library::cvtColor(bytes, bytes, cv::COLOR_BGR2RGB);                                        \
        convertTo;                                                                                 \
        library::subtract(floats, Scalar(0.485, 0.456, 0.406), floats);                            \
        library::divide(floats, Scalar(0.229, 0.224, 0.225), floats);                              \
        library::split(floats, planes);                                                            \
        return Chain{Mat(bytes).reshape(1, size.area()).t(), Mat(tensor)};                         \
    }

// The two resizes add their four taps in different orders, so a sum within a float's rounding error
// of a tie can round either way. Nothing else may differ in any bit.
TEST(Chain, WithOnlyItsCallsSwappedGivesTheSameTensor)
{
    const auto stockChain = CHAIN(cv::cuda, bytes.convertTo(floats, CV_32F, 1 / 255.0));
    const auto ourChain =
        CHAIN(cv::warpcv, cv::warpcv::convertTo(bytes, floats, CV_32F, 1 / 255.0));
    const std::pair<Size, Size> workloads[] = {
        {{640, 480}, {224, 224}},     {{1920, 1080}, {640, 640}},   {{3840, 2160}, {640, 640}},
        {{1920, 1080}, {1024, 1024}}, {{1920, 1080}, {4096, 4096}}, {{500, 375}, {224, 224}},
        {{93, 211}, {128, 256}}};
    for (const auto& [from, to] : workloads) {
        const GpuMat frame(randomImage(cv::theRNG(), from, CV_8UC3));
        const Chain stock = stockChain(frame, to);
        const Chain ours = ourChain(frame, to);
        const Mat tied = ours.resized != stock.resized;
        EXPECT_EQ(cv::countNonZero((ours.tensor != stock.tensor) != tied), 0)
            << from << " to " << to;
        EXPECT_LE(cv::norm(ours.resized, stock.resized, cv::NORM_INF), 1);
        EXPECT_LE(cv::countNonZero(tied), tied.total() / 10'000) << from << " to " << to;
        std::cout << from << " to " << to << ": " << cv::countNonZero(tied) << " of "
                  << tied.total() << " values differ\n";
    }
}

} // namespace

// SPDX-License-Identifier: Apache-2.0
#include "arithm/elementwise/reference.hpp"
#include "support/backend.hpp"
#include "support/checks.hpp"
#include "support/images.hpp"

#include <opencv2/imgproc.hpp>
#include <opencv2/warpcv.hpp>

#include <cuda_runtime_api.h>

namespace {

using namespace support;
using cv::Mat;
using cv::Size;
using cv::cuda::GpuMat;
namespace warpcv = cv::warpcv;

class Algebra : public testing::TestWithParam<int> {
protected:
    Mat noise(Size size, int channels)
    {
        return randomImage(random, size, CV_MAKETYPE(GetParam(), channels));
    }

    /// A view that is aligned to its elements, but not to complex numbers.
    static GuardedImage misaligned(const Mat& matrix) { return GuardedImage(matrix, {1, 1, 0}); }

    static testing::AssertionResult agree(const GpuMat& actual, const Mat& expected)
    {
        return withinShare(Mat(actual), expected, GetParam() == CV_32F ? 1e-5 : 1e-13);
    }

    cv::RNG random{11};
};

TEST_P(Algebra, GemmWithEveryTransposition)
{
    for (const int channels : {1, 2}) {
        for (int flags = 0; flags < 8; ++flags) {
            const auto factor = [&](int rows, int cols, int flag) {
                return noise((flags & flag) != 0 ? Size(rows, cols) : Size(cols, rows), channels);
            };
            const int rows = flags == 5 ? 1 : 7;
            const Mat a = factor(rows, 13, cv::GEMM_1_T);
            const Mat b = factor(13, 5, cv::GEMM_2_T);
            const Mat c = factor(rows, 5, cv::GEMM_3_T);
            Mat expected;
            cv::gemm(a, b, 0.5, c, -300, expected, flags);
            GpuMat created;
            warpcv::gemm(GpuMat(a), GpuMat(b), 0.5, GpuMat(c), -300, created, flags);
            EXPECT_TRUE(agree(created, expected)) << flags;
            const GuardedImage dst = misaligned(Mat::zeros(expected.size(), expected.type()));
            warpcv::gemm(misaligned(a).view(), misaligned(b).view(), 0.5, misaligned(c).view(),
                         -300, dst.view(), flags);
            EXPECT_TRUE(agree(dst.view(), expected)) << flags;
            EXPECT_TRUE(dst.guardsIntact());
        }
    }
}

TEST(Gemm, MayWriteOverAllItsOperands)
{
    const cv::Matx22f values(1, 2, 3, 4);
    GpuMat matrix{Mat(values)};
    warpcv::gemm(matrix, matrix, 1, matrix, 1, matrix, cv::GEMM_3_T);
    EXPECT_TRUE(identical(Mat(matrix), Mat(values * values + values.t())));
}

TEST_P(Algebra, GemmAccumulatesInPlace)
{
    const Mat a = noise({6, 6}, 1);
    GpuMat total(a);
    warpcv::gemm(a, a, 1, total, 100, total);
    EXPECT_TRUE(agree(total, a * a + 100 * a));
    warpcv::gemm(a, a, 1, cv::noArray(), 100, total);
    EXPECT_TRUE(agree(total, a * a));
}

TEST_P(Algebra, ComplexTransforms)
{
    for (const Size size : {Size(1, 1), Size(1, 9), Size(12, 1), Size(15, 8)}) {
        for (const int flags : {0, cv::DFT_INVERSE | cv::DFT_SCALE, +cv::DFT_ROWS}) {
            const Mat signal = noise(size, 2);
            Mat expected;
            cv::dft(signal, expected, flags);
            GpuMat created;
            warpcv::dft(GpuMat(signal), created, size, flags);
            EXPECT_TRUE(agree(created, expected)) << size << flags;
            EXPECT_TRUE(created.isContinuous());

            const cv::Ptr<cv::cuda::DFT> transform =
                warpcv::createDFT(size, flags | cv::DFT_COMPLEX_INPUT);
            for (const Margins margins : {Margins(), Margins{1, 3, 1}}) {
                const GuardedImage both(signal, margins);
                transform->compute(both.view(), both.view());
                EXPECT_TRUE(agree(both.view(), expected)) << size << flags;
                EXPECT_TRUE(both.guardsIntact());
            }
        }
    }
}

TEST_P(Algebra, RealTransformsLeaveTheirInputAlone)
{
    for (const Size size : {Size(1, 9), Size(12, 1), Size(15, 8), Size(16, 7)}) {
        const Mat signal = noise(size, 1);
        Mat whole;
        cv::merge(std::vector<Mat>{signal, Mat::zeros(size, signal.type())}, whole);
        cv::dft(whole, whole);
        const Size half =
            size.width == 1 ? Size(1, size.height / 2 + 1) : Size(size.width / 2 + 1, size.height);
        for (const int flags : {0, cv::DFT_COMPLEX_OUTPUT | cv::DFT_INVERSE}) {
            GpuMat spectrum;
            warpcv::dft(misaligned(signal).view(), spectrum, size, flags);
            const Mat expected = flags == 0 ? whole(cv::Rect({}, half)) : whole;
            GpuMat back;
            warpcv::dft(spectrum, back, size, cv::DFT_REAL_OUTPUT | cv::DFT_SCALE);
            EXPECT_TRUE(agree(back, signal)) << size;
            EXPECT_TRUE(agree(spectrum, expected)) << size;
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Depths, Algebra, testing::Values(CV_32F, CV_64F));

TEST(Convolution, HasNoSeamsBetweenItsTiles)
{
    cv::RNG random(12);
    const Mat image = randomImage(random, {521, 490}, CV_32F);
    const Mat templ = randomImage(random, {7, 4}, CV_32F);
    for (const bool correlates : {true, false}) {
        Mat kernel = inDoubles(templ);
        if (!correlates)
            cv::flip(kernel, kernel, -1);
        Mat whole;
        cv::filter2D(inDoubles(image), whole, -1, kernel,
                     correlates ? cv::Point() : cv::Point(6, 3), 0, cv::BORDER_CONSTANT);
        for (const Size tile : {Size(), Size(16, 10)}) {
            GpuMat result;
            warpcv::createConvolution(tile)->convolve(uploadAsRoi(random, image), templ, result,
                                                      correlates);
            EXPECT_TRUE(
                withinShare(Mat(result), inDepth(whole(cv::Rect(0, 0, 515, 487)), CV_32F), 1e-5))
                << tile;
        }
    }
}

TEST(Dft, FillsAContinuousBufferOfAnotherShape)
{
    const GuardedImage buffer({16, 1}, CV_32FC2);
    GpuMat dst = buffer.view();
    warpcv::dft(Mat::ones(4, 4, CV_32FC2), dst, {4, 4});
    EXPECT_EQ(dst.size(), Size(4, 4));
    EXPECT_EQ(Mat(buffer.view()).at<cv::Vec2f>(0), cv::Vec2f(16, 0));
}

TEST(Dft, KeepsTheLatestPlans)
{
    if (!backend::isEmulator())
        GTEST_SKIP() << "only the emulator counts calls";
    const GpuMat src(Mat::ones(1, 100, CV_32FC2));
    const GpuMat dst(1, 100, CV_32FC2);
    const auto plansMadeFor = [&](int width) {
        const auto call = [&] {
            warpcv::dft(src.colRange(0, width), dst.colRange(0, width), {width, 1});
        };
        return backend::observe(call).value_or(backend::Activity{}).allocations;
    };
    for (int width = 1; width <= 100; ++width)
        plansMadeFor(width);
    EXPECT_EQ(plansMadeFor(50), 0);
    EXPECT_EQ(plansMadeFor(1), 1);
}

TEST(AlgebraCapture, ASizeThatCannotBePlannedIsRefusedAndTheCaptureGoesOn)
{
    if (backend::isEmulator())
        GTEST_SKIP() << "the emulator cannot capture";
    const Mat pixels = randomImage(cv::theRNG(), {139, 3}, CV_32FC2);
    const GpuMat src(pixels);
    GpuMat copy(src.size(), src.type());
    GpuMat spectrum(src.size(), src.type());
    cv::cuda::Stream stream(cudaStreamNonBlocking);
    const auto transform = [&] { warpcv::dft(src, spectrum, src.size(), 0, stream); };
    backend::capture(stream, [&] {
        EXPECT_TRUE(refuses(transform, "beforehand"));
        warpcv::abs(src, copy, stream);
    })->replay();
    stream.waitForCompletion();
    EXPECT_TRUE(identical(Mat(copy), cv::abs(pixels)));

    transform();
    stream.waitForCompletion();
    const Mat expected(spectrum);
    warpcv::abs(src, spectrum, stream);
    backend::capture(stream, transform)->replay();
    stream.waitForCompletion();
    EXPECT_TRUE(identical(Mat(spectrum), expected));
}

TEST(AlgebraErrors, LeaveTheOutputAlone)
{
    const Mat before = randomImage(cv::theRNG(), {4, 4}, CV_32F);
    GpuMat dst(before);
    const GpuMat a(before);
    const GpuMat row = a.row(0);
    const std::pair<std::function<void()>, const char*> cases[] = {
        {[&] { warpcv::gemm(a, row, 1, a, 1, dst); }, "as many"},
        {[&] { warpcv::gemm(a, a, 1, row, 1, dst); }, "src3 is 4x1"},
        {[&] { warpcv::gemm(a, a, 1, a, 1, dst, 8); }, "flags"},
        {[&] {
             warpcv::dft(a, dst, {8, 4});
         },
         "must be 8x4"},
        {[&] { warpcv::dft(a, dst, {}); }, "dft_size"},
        {[&] {
             warpcv::dft(a, dst, {4, 4}, cv::DFT_REAL_OUTPUT);
         },
         "flags"},
        {[&] {
             warpcv::createDFT({4, 4}, cv::DFT_COMPLEX_INPUT)->compute(a, dst);
         },
         "2 channels"},
        {[&] { warpcv::createConvolution()->convolve(row, a, dst); }, "must fit"},
        {[&] {
             warpcv::createConvolution({-1, 4});
         },
         "user_block_size"},
    };
    for (const auto& [call, cause] : cases)
        EXPECT_TRUE(refuses(call, cause));
    EXPECT_TRUE(identical(Mat(dst), before));
}

} // namespace

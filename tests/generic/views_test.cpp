// SPDX-License-Identifier: Apache-2.0
// Any size, step and pointer gives the right result, and nothing outside the views is touched.
#include "support/backend.hpp"
#include "support/checks.hpp"
#include "support/images.hpp"
#include "support/kernel_choice.hpp"
#include "support/operations.hpp"

namespace {

using namespace support;

class Views : public OperationTest {
protected:
    void check(cv::Size size, int type, Margins input, Margins output)
    {
        const cv::Mat pixels = operation().randomSource(random, size, type);
        check(pixels, operation().reference(pixels), input, output);
    }

    static void check(const cv::Mat& pixels, const cv::Mat& expected, Margins input, Margins output)
    {
        SCOPED_TRACE(cv::format("%dx%d %s, input margins %d %d, output margins %d %d", pixels.cols,
                                pixels.rows, cv::typeToString(pixels.type()).c_str(), input.before,
                                input.betweenRows, output.before, output.betweenRows));
        const GuardedImage src(pixels, input);
        cv::Mat first;
        for (const auto& overrides : operation().kernelChoices) {
            const KernelChoice choice(overrides);
            const GuardedImage dst(expected.size(), expected.type(), output);
            operation().run(src.view(), dst.view(), cv::cuda::Stream::Null());
            const cv::Mat result(dst.view());
            first = first.empty() ? result : first;
            ASSERT_TRUE(operation().agrees(result, expected)) << choice;
            ASSERT_TRUE(identical(result, first)) << choice;
            ASSERT_TRUE(dst.guardsIntact()) << choice;
        }
        ASSERT_TRUE(identical(cv::Mat(src.view()), pixels));
    }

    /// The padding that starts every row on a multiple of 16 elements.
    static int evenPadding(int width, int type)
    {
        return -static_cast<int>(cv::alignSize(width, operation().granule.width)) *
                   CV_MAT_CN(type) &
               15;
    }

    Margins randomMargins() { return {random.uniform(0, 9), random.uniform(0, 9), 0}; }

    cv::RNG random{1};
};

// With no margin after them, the views end on the last byte of their allocations.
TEST_P(Views, EveryWidthTo130EndingOnTheLastByte)
{
    for (const int type : operation().sourceTypes) {
        for (int width = 1; width <= 130 && !HasFailure(); ++width)
            check({width, 3}, type, {0, evenPadding(width, type), 0}, {});
    }
}

TEST_P(Views, EveryOffsetAndPitch)
{
    for (const int type : operation().sourceTypes) {
        for (int offset = 0; offset <= 16 && !HasFailure(); ++offset) {
            check({301, 4}, type, {offset, evenPadding(301, type), 0}, {16, 16, 16});
            check({20, 5}, type, {0, offset, 5}, {offset, 0, 16});
            check({20, 5}, type, {}, {0, offset, 16});
        }
    }
}

// Most such ROIs still use vectorised accesses, with a first run that starts before the row does.
TEST_P(Views, StartingInAnyColumnOfPitchedImages)
{
    const auto from = [](int column, const cv::Mat& image) {
        return Margins{column * image.channels(), -image.cols * image.channels() & 15, 0};
    };
    for (const int type : operation().sourceTypes) {
        for (const int width : {2, 16, 41}) {
            const cv::Mat pixels = operation().randomSource(random, {width, 3}, type);
            const cv::Mat expected = operation().reference(pixels);
            for (const auto& [in, out] : {std::pair{1, 1}, {6, 6}, {15, 15}, {1, 0}, {2, 3}})
                check(pixels, expected, from(in, pixels), from(out, expected));
        }
    }
}

TEST_P(Views, OrdinaryPitchedImagesOfSeveralTiles)
{
    for (const int type : operation().sourceTypes) {
        const cv::Mat pixels = operation().randomSource(random, {347, 83}, type);
        const cv::Mat expected = operation().reference(pixels);
        const cv::cuda::GpuMat dst(expected.size(), expected.type());
        operation().run(cv::cuda::GpuMat(pixels), dst, cv::cuda::Stream::Null());
        EXPECT_TRUE(operation().agrees(cv::Mat(dst), expected)) << cv::typeToString(type);
        // A detector must find something, since two empty lists would agree trivially.
        EXPECT_TRUE(!operation().detects || expected.at<int>(0) > 0);
    }
}

// On such a GPU even this image gets the long tiles that a large GPU keeps for 4K.
TEST_P(Views, PlannedForASmallGpu)
{
    KernelChoice::Overrides smallGpu;
    smallGpu.device = {1, 1024, 64 << 10};
    const KernelChoice choice(smallGpu);
    const cv::Mat pixels = operation().randomSource(random, {331, 97}, operation().sourceTypes[0]);
    const cv::Mat expected = operation().reference(pixels);
    const GuardedImage dst(expected.size(), expected.type());
    operation().run(cv::cuda::GpuMat(pixels), dst.view(), cv::cuda::Stream::Null());
    EXPECT_TRUE(operation().agrees(cv::Mat(dst.view()), expected));
    EXPECT_TRUE(dst.guardsIntact());
}

// Only a large view has interior tiles, which touch none of its edges.
TEST_P(Views, UnalignedImagesOfSeveralTiles)
{
    const cv::Size size(283, 53);
    for (const int type : operation().sourceTypes) {
        const int pixel = CV_MAT_CN(type);
        const int padding = evenPadding(size.width, type);
        check(size, type, {pixel, padding, 0}, {});
        check(size, type, {0, padding + pixel, 0}, {pixel, 0, 16});
    }
}

TEST_P(Views, SinglePixelsRowsAndColumns)
{
    for (const int type : operation().sourceTypes) {
        for (const cv::Size size : {cv::Size(1, 1), cv::Size(7, 1), cv::Size(1, 7), cv::Size(2, 2)})
            check(size, type, {}, {3, 1, 3});
    }
}

TEST_P(Views, RandomShapes)
{
    for (int round = 0; round < 6; ++round) {
        for (const int type : operation().sourceTypes) {
            const cv::Size size = randomSize(random, 150);
            const Margins input = randomMargins();
            check(size, type, input, randomMargins());
        }
    }
}

TEST_P(Views, ThreadsInReverseOrder)
{
    if (!backend::isEmulator())
        GTEST_SKIP() << "only the emulator can choose the order";
    backend::setReverseOrder(true);
    for (const int type : operation().sourceTypes)
        check({139, 37}, type, {4, evenPadding(139, type), 0}, {});
    backend::setReverseOrder(false);
}

INSTANTIATE_FOR_EVERY_OPERATION(Views);

} // namespace

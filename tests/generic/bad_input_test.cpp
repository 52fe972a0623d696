// SPDX-License-Identifier: Apache-2.0
// Bad arguments throw, name their cause and leave the output as it was.
#include "support/checks.hpp"
#include "support/images.hpp"
#include "support/operations.hpp"

namespace {

using namespace support;
using cv::cuda::GpuMat;

class BadInput : public OperationTest {
protected:
    static testing::AssertionResult refused(const GpuMat& src, const GpuMat& dst, const char* cause)
    {
        return refuses([&] { operation().run(src, dst, cv::cuda::Stream::Null()); }, cause);
    }

    cv::RNG random{2};
    const cv::Mat pixels = operation().randomSource(random, {24, 16}, operation().sourceTypes[0]);
    const cv::Mat expected = operation().reference(pixels);
    const GuardedImage output{expected.size(), expected.type()};
};

TEST_P(BadInput, EmptySource)
{
    if (!operation().readsSource)
        GTEST_SKIP() << "it has no source";
    if (operation().takesEmpty)
        GTEST_SKIP() << "an empty source is not an error";
    EXPECT_TRUE(refused(GpuMat(), output.view(), "empty"));
    EXPECT_TRUE(output.untouched());
}

TEST_P(BadInput, UnsupportedType)
{
    if (operation().refusedTypes.empty())
        GTEST_SKIP() << "it lists no type that it refuses";
    for (const int type : operation().refusedTypes)
        EXPECT_TRUE(
            refused(GpuMat(pixels.size(), type), output.view(), cv::typeToString(type).c_str()));
    EXPECT_TRUE(output.untouched());
}

TEST_P(BadInput, OutputOfTheWrongWidth)
{
    if (operation().takesNoOutput)
        GTEST_SKIP() << "it is given no output to fit";
    if (!operation().readsSource)
        GTEST_SKIP() << "any output fits";
    const GuardedImage small({expected.cols == 1 ? 2 : expected.cols - 1, expected.rows},
                             expected.type(), {0, 1, 64});
    EXPECT_TRUE(refused(GpuMat(pixels), small.view(), "the output"));
    EXPECT_TRUE(small.untouched());
}

TEST_P(BadInput, OutputOverlappingTheInput)
{
    if (operation().takesNoOutput)
        GTEST_SKIP() << "it is given no output to fit";
    if (!operation().readsSource)
        GTEST_SKIP() << "it has no source";
    const int sourceBytes = static_cast<int>(pixels.total() * pixels.elemSize());
    const int bytes = sourceBytes + static_cast<int>(expected.total() * expected.elemSize());
    cv::Mat before = randomImage(random, {bytes, 1}, CV_8U);
    pixels.copyTo(cv::Mat(pixels.size(), pixels.type(), before.data));
    const GpuMat memory(before);
    const GpuMat src(pixels.size(), pixels.type(), memory.data);
    const auto outputAt = [&](int offset) {
        return GpuMat(expected.size(), expected.type(), memory.data + offset);
    };
    const auto expectRightAt = [&](int offset) {
        GpuMat(memory).upload(before);
        operation().run(src, outputAt(offset), cv::cuda::Stream::Null());
        EXPECT_TRUE(operation().agrees(cv::Mat(outputAt(offset)), expected)) << offset;
    };
    for (const int offset : {0, 8, sourceBytes - 8}) {
        const Operation::Overlap overlap = operation().overlap;
        if (overlap == Operation::Overlap::Refused ||
            (overlap == Operation::Overlap::RefusedAtTheSameAddress && offset == 0)) {
            GpuMat(memory).upload(before);
            EXPECT_TRUE(refused(src, outputAt(offset), "overlaps"));
            EXPECT_TRUE(identical(cv::Mat(memory), before));
        } else {
            expectRightAt(offset);
        }
    }
    expectRightAt(sourceBytes);
}

INSTANTIATE_FOR_EVERY_OPERATION(BadInput);

} // namespace

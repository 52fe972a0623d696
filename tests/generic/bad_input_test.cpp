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
    const cv::Mat pixels = randomImage(random, {24, 16}, operation().sourceTypes[0]);
    const cv::Mat expected = operation().reference(pixels);
    const GuardedImage output{expected.size(), expected.type()};
};

TEST_P(BadInput, EmptySource)
{
    EXPECT_TRUE(refused(GpuMat(), output.view(), "empty"));
    EXPECT_TRUE(output.untouched());
}

TEST_P(BadInput, UnsupportedType)
{
    EXPECT_TRUE(refused(GpuMat(pixels.size(), CV_64FC3), output.view(), "CV_64FC3"));
    EXPECT_TRUE(refused(GpuMat(pixels.size(), CV_8UC(5)), output.view(), "CV_8UC5"));
    EXPECT_TRUE(output.untouched());
}

TEST_P(BadInput, ShortOutput)
{
    const GuardedImage small(expected.size() - cv::Size(1, 0), expected.type(), {0, 1, 64});
    EXPECT_TRUE(refused(GpuMat(pixels), small.view(), "the output"));
    EXPECT_TRUE(small.untouched());
}

TEST_P(BadInput, OutputOverlappingTheInput)
{
    const int sourceBytes = static_cast<int>(pixels.total() * pixels.elemSize());
    const int bytes = sourceBytes + static_cast<int>(expected.total() * expected.elemSize());
    const cv::Mat before = randomImage(random, {bytes, 1}, CV_8U);
    const GpuMat memory(before);
    const GpuMat src(pixels.size(), pixels.type(), memory.data);
    for (const int offset : {0, sourceBytes - 4}) {
        const GpuMat dst(expected.size(), expected.type(), memory.data + offset);
        EXPECT_TRUE(refused(src, dst, "overlaps"));
    }
    EXPECT_TRUE(identical(cv::Mat(memory), before));

    const GpuMat adjacent(expected.size(), expected.type(), memory.data + sourceBytes);
    operation().run(src, adjacent, cv::cuda::Stream::Null());
    EXPECT_TRUE(identical(cv::Mat(adjacent), operation().reference(cv::Mat(src))));
}

INSTANTIATE_FOR_EVERY_OPERATION(BadInput);

} // namespace

// SPDX-License-Identifier: Apache-2.0
#include "runtime/memory_span.hpp"

#include <gtest/gtest.h>
#include <opencv2/core.hpp>

namespace {

using cv::warpcv::detail::checkedSize;
using cv::warpcv::detail::mayOverlap;
using cv::warpcv::detail::MemorySpan;

TEST(MemorySpan, OverlapIsExactForRoisOfOneImage)
{
    const cv::Mat image(6, 7, CV_8U);
    cv::RNG random(4);
    const auto randomRoi = [&] {
        const cv::Point corner{random.uniform(0, image.cols), random.uniform(0, image.rows)};
        return cv::Rect{corner, cv::Size{random.uniform(1, image.cols - corner.x + 1),
                                         random.uniform(1, image.rows - corner.y + 1)}};
    };
    const auto memorySpanOf = [&](const cv::Rect& roi) {
        return MemorySpan{image.ptr(roi.y, roi.x), static_cast<size_t>(roi.width),
                          static_cast<size_t>(roi.height), image.step};
    };
    for (int round = 0; round < 5000; ++round) {
        const cv::Rect a = randomRoi();
        const cv::Rect b = randomRoi();
        ASSERT_EQ(mayOverlap(memorySpanOf(a), memorySpanOf(b)), !(a & b).empty())
            << a << " and " << b;
    }
}

TEST(MemorySpan, CheckedSizeReportsOverflow)
{
    EXPECT_EQ(checkedSize(6, 7, 8), 50U);
    EXPECT_FALSE(checkedSize(size_t{1} << 32, size_t{1} << 32));
    EXPECT_FALSE(checkedSize(1, PTRDIFF_MAX, 1));
}

} // namespace

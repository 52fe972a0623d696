// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "support/checks.hpp"
#include "support/images.hpp"

#include <opencv2/cudaimgproc.hpp>
#include <opencv2/cudawarping.hpp>
#include <opencv2/warpcv.hpp>

namespace support {

struct Results {
    cv::Mat ours, stock;

    testing::AssertionResult agree() const { return withinRounding(ours, stock); }
    testing::AssertionResult agreeWithin(double tolerance) const
    {
        return within(ours, stock, tolerance);
    }
};

template <class Ours, class Stock>
Results resultsOf(Ours ours, Stock stock)
{
    // On the default stream, cv::cuda takes other code paths, which use textures.
    cv::cuda::Stream stream;
    cv::cuda::GpuMat first;
    cv::cuda::GpuMat second;
    ours(first, stream);
    stock(second, stream);
    stream.waitForCompletion();
    return {cv::Mat(first), cv::Mat(second)};
}

} // namespace support

/// Calls the function of both libraries. The arguments name its output `dst`, and leave out the
/// stream.
#define BOTH(function, ...)                                                                        \
    support::resultsOf(                                                                            \
        [&](auto& dst, auto& stream) { cv::warpcv::function(__VA_ARGS__, stream); },               \
        [&](auto& dst, auto& stream) { cv::cuda::function(__VA_ARGS__, stream); })

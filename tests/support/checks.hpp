// SPDX-License-Identifier: Apache-2.0
// Assertions for EXPECT_TRUE.
#pragma once

#include <gtest/gtest.h>
#include <opencv2/core/cuda.hpp>

#include <functional>
#include <string>

namespace support {

/// Equal shapes, types and bytes.
testing::AssertionResult identical(const cv::Mat& actual, const cv::Mat& expected);

/// Equal shapes and types, and no value further off than `tolerance`. NaN is never within it.
testing::AssertionResult within(const cv::Mat& actual, const cv::Mat& expected, double tolerance);

/// within(), with a tolerance of 1 for an integer depth, or of the rounding error of floats in
/// randomImage()'s range.
testing::AssertionResult withinRounding(const cv::Mat& actual, const cv::Mat& expected);

/// within(), with a tolerance of `share` times the largest absolute value in `expected`.
testing::AssertionResult withinShare(const cv::Mat& actual, const cv::Mat& expected, double share);

/// Runs `call`, and checks that it makes one launch on `stream` and does nothing else, as far as
/// this backend can tell.
testing::AssertionResult onlyLaunchesOnce(cv::cuda::Stream& stream,
                                          const std::function<void()>& call);

/// `call` throws a cv::Exception that names a WarpCV function, and whose message holds `cause`.
testing::AssertionResult refuses(const std::function<void()>& call, const std::string& cause);

} // namespace support

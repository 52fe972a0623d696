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

/// within() one level of an integer depth, or one rounding of randomImage()'s floats.
testing::AssertionResult withinRounding(const cv::Mat& actual, const cv::Mat& expected);

/// within() that share of the largest expected value.
testing::AssertionResult withinShare(const cv::Mat& actual, const cv::Mat& expected, double share);

/// `call` makes one launch on `stream` and nothing else, as far as this backend can tell. It runs.
testing::AssertionResult onlyLaunchesOnce(cv::cuda::Stream& stream,
                                          const std::function<void()>& call);

/// `call` throws a cv::Exception that names a WarpCV function, and whose message holds `cause`.
testing::AssertionResult refuses(const std::function<void()>& call, const std::string& cause);

} // namespace support

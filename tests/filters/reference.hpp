// SPDX-License-Identifier: Apache-2.0
// Filters by their definitions, in double precision.
#pragma once

#include <opencv2/core.hpp>

namespace support {

struct Surroundings {
    cv::Point anchor{-1, -1};
    int across = cv::BORDER_REFLECT_101;
    int down = across;
    cv::Scalar constant{};
};

/// `depth` may be -1 for the source's.
cv::Mat correlated(const cv::Mat& src, int depth, const cv::Mat& kernel,
                   const Surroundings& around = {});

/// A separable filter in two passes, with each kernel given as a column. The result is 64F, and a
/// constant border is 0.
cv::Mat correlatedSeparably(const cv::Mat& src, const cv::Mat& across, const cv::Mat& down,
                            int border);

/// A rank filter of the values under the mask. `rank` is from 0 (minimum) to 1 (maximum).
cv::Mat ranked(const cv::Mat& src, double rank, const cv::Mat& mask,
               const Surroundings& around = {});

cv::Mat medianOf(const cv::Mat& src, int side);

/// A kernel whose weights are all equal.
cv::Mat flat(cv::Size size, double weight = 1);

/// The outer product of a row kernel and a column kernel.
cv::Mat product(const cv::Mat& across, const cv::Mat& down);

} // namespace support

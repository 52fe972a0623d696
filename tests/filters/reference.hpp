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

/// With two columns of weights, in two passes. The result is 64F, and a constant border is 0.
cv::Mat correlatedSeparably(const cv::Mat& src, const cv::Mat& across, const cv::Mat& down,
                            int border);

/// The value of that rank among those under the mask, from 0 for the least to 1 for the greatest.
cv::Mat ranked(const cv::Mat& src, double rank, const cv::Mat& mask,
               const Surroundings& around = {});

cv::Mat medianOf(const cv::Mat& src, int side);

/// A kernel of one weight.
cv::Mat flat(cv::Size size, double weight = 1);

/// The kernel that a row kernel and a column kernel make together.
cv::Mat product(const cv::Mat& across, const cv::Mat& down);

} // namespace support

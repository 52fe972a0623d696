// SPDX-License-Identifier: Apache-2.0
#pragma once

#include <opencv2/core.hpp>

namespace support {

/// With cv::cuda's rim and ties, by a flood fill.
cv::Mat referenceCanny(const cv::Mat_<double>& dx, const cv::Mat_<double>& dy, double low,
                       double high, bool euclidean);

cv::Mat referenceCanny(const cv::Mat& src, double low, double high, int aperture = 3,
                       bool euclidean = false);

/// By the definitions, in double precision.
cv::Mat referenceMatch(const cv::Mat& image, const cv::Mat& templ, int method);

} // namespace support

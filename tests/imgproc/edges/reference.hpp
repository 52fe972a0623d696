// SPDX-License-Identifier: Apache-2.0
#pragma once

#include <opencv2/core.hpp>

namespace support {

/// Canny by a flood fill. It treats the image's border and ties as cv::cuda does.
cv::Mat referenceCanny(const cv::Mat_<double>& dx, const cv::Mat_<double>& dy, double low,
                       double high, bool euclidean);

cv::Mat referenceCanny(const cv::Mat& src, double low, double high, int aperture = 3,
                       bool euclidean = false);

} // namespace support

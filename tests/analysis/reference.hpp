// SPDX-License-Identifier: Apache-2.0
// The analysis functions by their definitions, in double precision.
#pragma once

#include <opencv2/core.hpp>

#include <vector>

namespace support {

/// xx, xy and yy: 32F, or 64F for 64F.
std::vector<cv::Mat> referenceHessian(const cv::Mat& image, double sigma, int border);

/// By cv::eigen. The larger and the smaller, of the same depth.
std::vector<cv::Mat> referenceEigenvalues(const cv::Mat& xx, const cv::Mat& xy, const cv::Mat& yy);

cv::Mat referenceSpot(cv::Size size, int depth, cv::Point2d centre, cv::Size2d sigma, double peak);

/// Of red, green and blue below each other, by cv::cvtColor.
cv::Mat referencePlanarGray(const cv::Mat& planes);

} // namespace support

// SPDX-License-Identifier: Apache-2.0
// The analysis functions by their definitions, in double precision.
#pragma once

#include <opencv2/core.hpp>

#include <vector>

namespace support {

/// Returns xx, xy and yy. They are 64F for a 64F image, and otherwise 32F.
std::vector<cv::Mat> referenceHessian(const cv::Mat& image, double sigma, int border);

/// Returns the larger and the smaller eigenvalue, by cv::eigen, in the inputs' depth.
std::vector<cv::Mat> referenceEigenvalues(const cv::Mat& xx, const cv::Mat& xy, const cv::Mat& yy);

cv::Mat referenceSpot(cv::Size size, int depth, cv::Point2d centre, cv::Size2d sigma, double peak);

/// Converts vertically stacked red, green and blue planes to grey, by cv::cvtColor.
cv::Mat referencePlanarGray(const cv::Mat& planes);

} // namespace support

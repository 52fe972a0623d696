// SPDX-License-Identifier: Apache-2.0
// References with cv::cuda's sampling conventions: positions are floats, and the rest is in double.
#pragma once

#include <opencv2/imgproc.hpp>

namespace support {

/// `fx` and `fy` are used whatever the size is. 0 means the ratio of the sizes.
cv::Mat referenceResize(const cv::Mat& src, cv::Size size, int interpolation, double fx = 0,
                        double fy = 0);

/// `map` is CV_32FC2.
cv::Mat referenceRemap(const cv::Mat& src, const cv::Mat& map, int interpolation, int borderMode,
                       const cv::Scalar& borderValue = {});

/// The CV_32FC2 map of a matrix that takes the output to the source.
cv::Mat referenceMap(const cv::Matx33f& inverse, cv::Size size);

cv::Mat referenceRotate(const cv::Mat& src, cv::Size size, double angle, cv::Point2d shift,
                        int interpolation);

/// cv::pyrUp or cv::pyrDown, computed in double and rounded once.
cv::Mat referencePyramid(const cv::Mat& src, bool up);

/// cv::resize, through 32F for 16F.
cv::Mat cpuResize(const cv::Mat& src, cv::Size size, int interpolation, double fx = 0,
                  double fy = 0);

} // namespace support

// SPDX-License-Identifier: Apache-2.0
// Inputs and expected results for the colour functions.
#pragma once

#include <gtest/gtest.h>
#include <opencv2/imgproc.hpp>

namespace support {

bool isBayer(int code);

/// To or from Lab or Luv.
bool isCie(int code);

/// Noise. Floats are colours of the space that the code converts from.
cv::Mat sourceFor(cv::RNG& random, int code, cv::Size size, int type);

/// within(), where the hue of a conversion to HSV or HLS is taken round the circle.
testing::AssertionResult colorsWithin(const cv::Mat& actual, const cv::Mat& expected, int code,
                                      double tolerance);

/// cv::cvtColor, and from its I420 the NV12 and NV21 encodings that it lacks.
cv::Mat referenceColor(const cv::Mat& src, int code);

/// `pattern` is 0 to 3, for cv::cuda's BG, GB, RG and GR.
cv::Mat referenceMalvar(const cv::Mat& mosaic, int pattern);

cv::Mat referenceGamma(const cv::Mat& src, bool forward);

/// Four channels from nothing to full.
cv::Mat randomLayer(cv::RNG& random, cv::Size size, int depth);

cv::Mat referenceAlphaComp(const cv::Mat& upper, const cv::Mat& lower, int op);

} // namespace support

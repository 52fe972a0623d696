// SPDX-License-Identifier: Apache-2.0
// Inputs and expected results for the colour functions.
#pragma once

#include <gtest/gtest.h>
#include <opencv2/imgproc.hpp>

namespace support {

bool isBayer(int code);

/// Whether the code converts to or from Lab or Luv.
bool isCie(int code);

/// Noise. Floats are colours of the space that the code converts from.
cv::Mat sourceFor(cv::RNG& random, int code, cv::Size size, int type);

/// As within(), but the hue of a conversion to HSV or HLS wraps around.
testing::AssertionResult colorsWithin(const cv::Mat& actual, const cv::Mat& expected, int code,
                                      double tolerance);

/// cv::cvtColor, plus the conversions to NV12 and NV21 that it lacks, made from its I420.
cv::Mat referenceColor(const cv::Mat& src, int code);

/// `pattern` is 0 to 3, for cv::cuda's BG, GB, RG and GR.
cv::Mat referenceMalvar(const cv::Mat& mosaic, int pattern);

cv::Mat referenceGamma(const cv::Mat& src, bool forward);

/// Noise in four channels, each from 0 to the depth's value for full coverage.
cv::Mat randomLayer(cv::RNG& random, cv::Size size, int depth);

cv::Mat referenceAlphaComp(const cv::Mat& upper, const cv::Mat& lower, int op);

} // namespace support

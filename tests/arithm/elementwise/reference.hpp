// SPDX-License-Identifier: Apache-2.0
// Element-wise results worked out in double precision.
#pragma once

#include <gtest/gtest.h>
#include <opencv2/core.hpp>

#include <functional>

namespace support {

constexpr int kEveryDepth[] = {CV_8U, CV_8S, CV_16U, CV_16S, CV_32S, CV_32F, CV_64F, CV_16F};

using Formula = std::function<double(double a, double b)>;

cv::Mat inDoubles(const cv::Mat& image);

/// Rounds to nearest and saturates. Mat::convertTo does not saturate beyond the range of an int.
cv::Mat inDepth(const cv::Mat& doubles, int depth);

/// Applies the formula to each pair of elements. The images have the same size and channels.
cv::Mat evaluate(const Formula& formula, const cv::Mat& a, const cv::Mat& b, int depth);

/// Applies the formula to each element, with b = 0. The result has the image's depth.
cv::Mat evaluate(const Formula& formula, const cv::Mat& a);

/// An image of doubles with the shape of `like`, and that value in every pixel.
cv::Mat filledLike(const cv::Mat& like, const cv::Scalar& value);

/// Allows an error of a few float ulps (double ulps for 64F) of the expected element, or of
/// `magnitude` if that is larger. An error of one rounding to the depth is always allowed.
testing::AssertionResult nearlyExact(const cv::Mat& actual, const cv::Mat& expected,
                                     double magnitude = 0);

namespace formulas {

inline double sum(double a, double b)
{
    return a + b;
}
inline double difference(double a, double b)
{
    return a - b;
}
inline double product(double a, double b)
{
    return a * b;
}
inline double quotient(double a, double b)
{
    return b == 0 ? 0 : a / b;
}
inline double distance(double a, double b)
{
    return std::abs(a - b);
}
inline double least(double a, double b)
{
    return std::fmin(a, b);
}
inline double greatest(double a, double b)
{
    return std::fmax(a, b);
}

/// A comparison that gives 255 or 0. `cmpop` is one of cv::CmpTypes.
Formula relation(int cmpop);

/// cv::threshold's formula, with b as the threshold.
Formula thresholded(int type, double maxval);

} // namespace formulas
} // namespace support

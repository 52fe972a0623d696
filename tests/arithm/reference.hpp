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

/// Rounded to the nearest and saturated, which Mat::convertTo is not beyond the range of an int.
cv::Mat inDepth(const cv::Mat& doubles, int depth);

/// Of each pair of elements. The images have one size and number of channels.
cv::Mat evaluate(const Formula& formula, const cv::Mat& a, const cv::Mat& b, int depth);

/// Of each element, with b as 0, in the image's depth.
cv::Mat evaluate(const Formula& formula, const cv::Mat& a);

/// An image of doubles with the shape of `like`, and that value in every pixel.
cv::Mat filledLike(const cv::Mat& like, const cv::Scalar& value);

/// Each element is within a few of a float's roundings of its own size, or of `magnitude` if that
/// is larger, beyond the rounding to its depth. 64F elements get a double's roundings.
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

/// 255 or 0, for one of cv::CmpTypes.
Formula relation(int cmpop);

/// With b as the threshold.
Formula thresholded(int type, double maxval);

} // namespace formulas
} // namespace support

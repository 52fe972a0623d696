// SPDX-License-Identifier: Apache-2.0
#pragma once

#include <opencv2/core.hpp>

namespace support {

/// The bilateral filter, in double precision.
cv::Mat referenceBilateral(const cv::Mat& src, int radius, double colourSigma, double spaceSigma,
                           int border);

struct ShiftedModes {
    cv::Mat_<cv::Vec4b> colours;
    cv::Mat_<cv::Vec2s> places;
};

/// Mean shift, with cv::cuda's rounding.
ShiftedModes referenceMeanShift(const cv::Mat_<cv::Vec4b>& src, int sp, int sr, int iterations = 5,
                                float epsilon = 1);

} // namespace support

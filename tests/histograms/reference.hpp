// SPDX-License-Identifier: Apache-2.0
#pragma once

#include <opencv2/core.hpp>

#include <vector>

namespace support {

/// Of one channel, between rising levels.
cv::Mat histogramOf(const cv::Mat& src, const std::vector<double>& levels, int channel = 0,
                    const cv::Mat& mask = {});

/// Shares the range out among the gaps a unit at a time, from the first.
std::vector<double> evenLevelsOf(int gaps, int lowest, int highest);

} // namespace support

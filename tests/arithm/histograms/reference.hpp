// SPDX-License-Identifier: Apache-2.0
#pragma once

#include <opencv2/core.hpp>

#include <vector>

namespace support {

/// The histogram of one channel. `levels` are the bins' edges, in ascending order.
cv::Mat histogramOf(const cv::Mat& src, const std::vector<double>& levels, int channel = 0,
                    const cv::Mat& mask = {});

/// Divides the range into `gaps` bins of whole widths. The first bins get the remainder.
std::vector<double> evenLevelsOf(int gaps, int lowest, int highest);

} // namespace support

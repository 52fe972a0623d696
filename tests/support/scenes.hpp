// SPDX-License-Identifier: Apache-2.0
// Synthetic pictures for the tests and benchmarks of detectors, for which noise is no use.
#pragma once

#include <opencv2/core.hpp>

namespace support {

/// Discs, boxes and lines of random shades, a little blurred and noisy. It has 8U channels.
cv::Mat randomScene(cv::RNG& random, cv::Size size, int channels = 1);

} // namespace support

// SPDX-License-Identifier: Apache-2.0
#pragma once

#include <opencv2/core.hpp>

namespace support {

/// Template matching by its definitions, in double precision.
cv::Mat referenceMatch(const cv::Mat& image, const cv::Mat& templ, int method);

} // namespace support

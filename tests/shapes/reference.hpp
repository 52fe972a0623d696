// SPDX-License-Identifier: Apache-2.0
#pragma once

#include <opencv2/core.hpp>

namespace support {

/// The CPU's components, each labelled by one more than the number of its first pixel.
cv::Mat referenceLabels(const cv::Mat& src, int connectivity);

/// The CPU's ten spatial moments, as a row of doubles.
cv::Mat referenceMoments(const cv::Mat& src, bool binary);

/// In that same form.
cv::Mat spatialPartOf(const cv::Moments& m);

} // namespace support

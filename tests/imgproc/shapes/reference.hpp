// SPDX-License-Identifier: Apache-2.0
#pragma once

#include <opencv2/core.hpp>

namespace support {

/// The CPU's components, each labelled with the raster index of its first pixel, plus 1.
cv::Mat referenceLabels(const cv::Mat& src, int connectivity);

/// The CPU's ten spatial moments, as a row of doubles.
cv::Mat referenceMoments(const cv::Mat& src, bool binary);

/// The ten spatial moments of `m`, as a row of doubles.
cv::Mat spatialPartOf(const cv::Moments& m);

} // namespace support

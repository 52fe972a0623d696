// SPDX-License-Identifier: Apache-2.0
#pragma once

#include <string>

namespace perf {

/// Prints a line of JSON with the wall time and memory of each tracker, detector and matcher whose
/// name contains `filter`, in WarpCV and in cv::cuda. The frames are tiled from the photograph.
int runTracking(const std::string& photograph, const std::string& filter);

/// The same for the stereo matchers and the background subtractors. The pairs are tiled from the
/// two photographs, and the videos are drawn on the left one.
int runStereo(const std::string& left, const std::string& right, const std::string& filter);

} // namespace perf

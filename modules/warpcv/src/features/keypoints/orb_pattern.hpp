// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "features/keypoints/orb_args.hpp"

namespace cv::warpcv::detail {

/// Returns OpenCV's pattern for these settings, so that descriptors match those of existing maps.
OrbPattern orbPattern(int patchSize, int tuple);

} // namespace cv::warpcv::detail

// SPDX-License-Identifier: Apache-2.0
#pragma once

#include <opencv2/core.hpp>

#include <optional>

namespace cv::warpcv::detail {

/// A matrix that is meant to rotate by right angles, mirror, scale and shift has rounding errors,
/// such as a cosine of -4e-8. A position of 4.9999996 is then truncated to the wrong pixel. Returns
/// the matrix that was meant, or nothing if it is not axis-aligned. `toSource` maps an output of
/// that size to the source.
std::optional<Matx33d> exactAxisAlignedForm(const Matx33d& toSource, Size size);

} // namespace cv::warpcv::detail

// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "device/core/operands.hpp"

namespace cv::warpcv::device {

constexpr int kMaxApertureRadius = 3;

/// The two kernels of a separable derivative, from the centre outwards. `smooth` is symmetric, and
/// `slope` is antisymmetric with an outermost weight of 1.
struct Aperture {
    int radius;
    float smooth[kMaxApertureRadius + 1], slope[kMaxApertureRadius + 1];
};

/// Either the caller's x and y derivatives, in `image` and `down` and of the same depth, or, if
/// `down` has no data, an image to differentiate.
struct GradientSource {
    Image image;
    Plane down;
    int depth;
};

} // namespace cv::warpcv::device

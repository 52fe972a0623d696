// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "device/operands.hpp"

namespace cv::warpcv::device {

constexpr int kMaxApertureReach = 3;

/// A derivative's two kernels, from the centre outwards: one even, and one odd that ends in 1.
struct Aperture {
    int reach;
    float smooth[kMaxApertureReach + 1], slope[kMaxApertureReach + 1];
};

/// Derivatives that the caller gave, of one depth; or if `down` is absent, an image to take them
/// of.
struct GradientSource {
    Image image;
    Plane down;
    int depth;
};

} // namespace cv::warpcv::device

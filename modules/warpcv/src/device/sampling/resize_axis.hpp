// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "device/core/portability.hpp"

namespace cv::warpcv::device {

/// How one axis of the output maps to the source. Each interpolation reads the form that it needs.
struct ResizeAxis {
    double scale;     ///< Source pixels for each output pixel.
    double inverse;   ///< Output pixels for each source pixel, as the caller gave it.
    float floatScale; ///< `scale`, rounded as in cv::cuda.
    int length;       ///< The number of source pixels.
    int outputs;
};

} // namespace cv::warpcv::device

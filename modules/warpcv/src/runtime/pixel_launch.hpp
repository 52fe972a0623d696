// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "device/core/operands.hpp"

namespace cv::warpcv::detail {

/// A launch from one image to another, whose pixels have 1 to 4 channels.
struct PixelLaunch {
    device::Image src, dst;
    int depth, channels; ///< Of `src`.
    cudaStream_t stream;

    int pixelBytes() const { return channels << device::sizeShift(depth); }
};

} // namespace cv::warpcv::detail

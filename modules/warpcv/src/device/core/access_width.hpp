// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "device/core/portability.hpp"

namespace cv::warpcv::device {

/// The bytes in the widest load or store that divides `bytes`. Host and kernel must agree on it.
__host__ __device__ constexpr int accessWidth(int bytes)
{
    constexpr int kWidest = 16;
    const int lowestBit = bytes & -bytes;
    return lowestBit < kWidest ? lowestBit : kWidest;
}

} // namespace cv::warpcv::device

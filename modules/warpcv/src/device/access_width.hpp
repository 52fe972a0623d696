// SPDX-License-Identifier: Apache-2.0
#pragma once

#include <cuda_runtime_api.h>

namespace cv::warpcv::device {

/// The widest single access into which `bytes` divides evenly. Host and kernel must agree on it.
__host__ __device__ constexpr int accessWidth(int bytes)
{
    constexpr int kWidest = 16;
    const int lowestBit = bytes & -bytes;
    return lowestBit < kWidest ? lowestBit : kWidest;
}

} // namespace cv::warpcv::device

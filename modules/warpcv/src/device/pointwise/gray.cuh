// SPDX-License-Identifier: Apache-2.0
// Grey from BGR, for cvtColor and the blob calls.
#pragma once

#include "device/core/array.cuh"

namespace cv::warpcv::device {

template <class T>
using Triple = Array<T, 3>;

/// Divides by 2^Bits, rounding ties up.
template <int Bits>
__device__ __forceinline__ int descale(int value)
{
    return (value + (1 << (Bits - 1))) >> Bits;
}

/// Uses BT.601's weights. For integers they are in the CPU's 15-bit fixed point.
template <class T>
__device__ __forceinline__ T grayOf(const Triple<T>& color, bool rgb = false)
{
    if constexpr (std::is_integral_v<T>) {
        // Swapping the weights is free for each pixel. Floats cannot do it: their rounding would
        // change.
        constexpr int kBlue = 3735;
        constexpr int kRed = 9798;
        return descale<15>((rgb ? kRed : kBlue) * color[0] + 19235 * color[1] +
                           (rgb ? kBlue : kRed) * color[2]);
    } else {
        return fmaf(0.299F, rgb ? color[0] : color[2],
                    fmaf(0.114F, rgb ? color[2] : color[0], 0.587F * color[1]));
    }
}

} // namespace cv::warpcv::device

// SPDX-License-Identifier: Apache-2.0
// Grey from BGR, for cvtColor and the blob calls.
#pragma once

#include "device/array.cuh"

namespace cv::warpcv::device {

template <class T>
using Triple = Array<T, 3>;

/// Divides by 2^Bits, with ties going up.
template <int Bits>
__device__ __forceinline__ int descale(int value)
{
    return (value + (1 << (Bits - 1))) >> Bits;
}

/// BT.601's weights; for integers, in the CPU's 15 bits.
template <class T>
__device__ __forceinline__ T grayOf(const Triple<T>& bgr)
{
    if constexpr (std::is_integral_v<T>)
        return descale<15>(3735 * bgr[0] + 19235 * bgr[1] + 9798 * bgr[2]);
    else
        return fmaf(0.299F, bgr[2], fmaf(0.114F, bgr[0], 0.587F * bgr[1]));
}

} // namespace cv::warpcv::device

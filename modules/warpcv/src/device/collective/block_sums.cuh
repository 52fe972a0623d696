// SPDX-License-Identifier: Apache-2.0
// A prefix sum across a one-dimensional block whose width is a multiple of the warp size.
#pragma once

#include "device/collective/warp_sums.cuh"

namespace cv::warpcv::device {

template <class T>
struct BlockSums {
    T upToOwn, total;
};

/// Returns the inclusive prefix sum and the total. The whole block must call it. `ofWarps` is
/// shared memory with one T for each warp.
template <class T>
__device__ __forceinline__ BlockSums<T> sumInBlock(T value, T* ofWarps)
{
    const int lane = threadX() % kWarpLanes;
    const int warp = threadX() / kWarpLanes;
    const T inWarp = sumOfEarlierLanes(value) + value;
    __syncthreads();
    if (lane == kWarpLanes - 1)
        ofWarps[warp] = inWarp;
    __syncthreads();
    const T ofWarp = lane < blockWidth() / kWarpLanes ? ofWarps[lane] : 0;
    return {inWarp + sumOfLanes(lane < warp ? ofWarp : 0), sumOfLanes(ofWarp)};
}

} // namespace cv::warpcv::device

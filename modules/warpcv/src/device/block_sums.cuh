// SPDX-License-Identifier: Apache-2.0
// Sums across a block of one row that is a whole number of warps wide.
#pragma once

#include "device/warp_sums.cuh"

namespace cv::warpcv::device {

template <class T>
struct BlockSums {
    T upToOwn, total;
};

/// For the whole block. `ofWarps` is shared memory for a value from each warp.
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

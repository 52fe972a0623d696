// SPDX-License-Identifier: Apache-2.0
// Prefix sums and totals across a warp. All lanes must take part, and the block's width must be a
// multiple of the warp size.
#pragma once

#include "device/core/threads.cuh"
#include "device/core/warp_size.hpp"

namespace cv::warpcv::device {

template <class T>
__device__ __forceinline__ T valueOfLane(T value, int lane)
{
    return __shfl_sync(kEveryLane, value, lane);
}

/// The exclusive prefix sum of `value` over the lanes.
template <class T>
__device__ __forceinline__ T sumOfEarlierLanes(T value)
{
#ifdef __CUDA_ARCH__
    // PTX's shuffle also says whether the source lane exists, which saves a select at each level.
    if constexpr (std::is_integral_v<T> && sizeof(T) == 4) {
        T inclusive = value;
#pragma unroll
        for (int distance = 1; distance < kWarpLanes; distance *= 2)
            asm volatile("{.reg .b32 earlier; .reg .pred exists;"
                         " shfl.sync.up.b32 earlier|exists, %0, %1, 0, -1;"
                         " @exists add.u32 %0, %0, earlier;}"
                         : "+r"(inclusive)
                         : "r"(distance));
        return inclusive - value;
    }
#endif
    const int lane = threadX() % kWarpLanes;
    const T previous = __shfl_up_sync(kEveryLane, value, 1);
    T sum = lane > 0 ? previous : 0;
#pragma unroll
    for (int level = 0; 1 << level < kWarpLanes; ++level) {
        const T earlier = __shfl_up_sync(kEveryLane, sum, 1 << level);
        sum += lane >= 1 << level ? earlier : 0;
    }
    return sum;
}

template <class T>
__device__ __forceinline__ T sumOfLanes(T value)
{
#pragma unroll
    for (int level = 0; 1 << level < kWarpLanes; ++level)
        value += __shfl_xor_sync(kEveryLane, value, 1 << level);
    return value;
}

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
__device__ __forceinline__ uint32_t sumOfLanes(uint32_t value)
{
    return __reduce_add_sync(kEveryLane, value);
}
#endif

} // namespace cv::warpcv::device

// SPDX-License-Identifier: Apache-2.0
// Updates of global memory that other threads may make at the same time.
#pragma once

#include "device/memory.cuh"

namespace cv::warpcv::device {

template <class T>
__device__ __forceinline__ T* contended(uint8_t* address)
{
    WARPCV_GLOBAL_ACCESS(address, sizeof(T));
    return reinterpret_cast<T*>(address);
}

/// Adds to cell `x` of a row of counts.
__device__ __forceinline__ void addVotes(uint8_t* row, unsigned x, unsigned votes = 1)
{
    atomicAdd(contended<unsigned>(row + x * sizeof(unsigned)), votes);
}

} // namespace cv::warpcv::device

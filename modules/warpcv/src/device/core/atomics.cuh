// SPDX-License-Identifier: Apache-2.0
// Atomic updates of global memory.
#pragma once

#include "device/core/memory.cuh"

namespace cv::warpcv::device {

/// A typed pointer to global memory that other threads may update at the same time.
template <class T>
__device__ __forceinline__ T* contended(uint8_t* address)
{
    WARPCV_GLOBAL_ACCESS(address, sizeof(T));
    return reinterpret_cast<T*>(address);
}

/// Atomically adds to cell `x` of a row of counts.
__device__ __forceinline__ void addVotes(uint8_t* row, unsigned x, unsigned votes = 1)
{
    atomicAdd(contended<unsigned>(row + x * sizeof(unsigned)), votes);
}

} // namespace cv::warpcv::device

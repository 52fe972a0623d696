// SPDX-License-Identifier: Apache-2.0
// The tables that the map skeleton keeps in shared memory for a functor that defines tableEntry().
#pragma once

#include "device/core/memory.cuh"

namespace cv::warpcv::device {

constexpr int kMapTableEntries = 256;

template <class Entry>
__device__ __forceinline__ Entry lookUp(uint8_t index, int table = 0)
{
    return reinterpret_cast<const Entry*>(sharedBytes())[table * kMapTableEntries + index];
}

} // namespace cv::warpcv::device

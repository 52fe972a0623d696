// SPDX-License-Identifier: Apache-2.0
// Compares matches' keys, and turns them into results.
#pragma once

#include "device/core/memory.cuh"
#include "device/core/warp_size.hpp"
#include "features/matcher/matcher_args.hpp"

namespace cv::warpcv::device {

/// The bits of infinity. Those of NaN are higher still, and Hamming distances are far lower.
constexpr uint32_t kNoDistance = 0x7F800000;

__device__ __forceinline__ Key smallerOf(Key a, Key b)
{
    return a < b ? a : b;
}

__device__ __forceinline__ Key smallestOfLanes(Key key)
{
#pragma unroll
    for (int level = 0; 1 << level < kWarpLanes; ++level)
        key = smallerOf(key, __shfl_xor_sync(kEveryLane, key, 1 << level));
    return key;
}

__device__ __forceinline__ float distanceOf(const detail::MatchTable& table, uint32_t bits)
{
    if (table.metric >= detail::Metric::Hamming)
        return static_cast<float>(bits);
    return table.takesRoot ? sqrtf(__uint_as_float(bits)) : __uint_as_float(bits);
}

/// A missing match has indices of -1 and the largest distance.
__device__ __forceinline__ void writeMatch(const detail::MatchTable& table, int query, int rank,
                                           Key key)
{
    const bool exists = highHalf(key) < kNoDistance;
    const size_t offset = query * table.queryStep + rank * sizeof(int);
    const uint32_t label = lowHalf(key);
    store(table.trainIndices + offset,
          exists ? static_cast<int>(label % (1U << table.rowBits)) : -1);
    if (table.imageIndices != nullptr)
        store(table.imageIndices + offset, exists ? static_cast<int>(label >> table.rowBits) : -1);
    store(table.distances + offset,
          exists ? distanceOf(table, highHalf(key)) : __uint_as_float(kNoDistance - 1));
}

} // namespace cv::warpcv::device

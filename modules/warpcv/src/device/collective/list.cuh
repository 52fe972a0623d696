// SPDX-License-Identifier: Apache-2.0
// Atomic appends to a List, and a binary search.
#pragma once

#include "device/access/selection.cuh"
#include "device/collective/list.hpp"
#include "device/collective/warp_sums.cuh"
#include "device/core/atomics.cuh"

namespace cv::warpcv::device {

/// The number of items stored. It is valid only in a later launch than the one that appends.
__device__ __forceinline__ unsigned lengthOf(const List& list)
{
    return min(load<unsigned>(list.data), list.capacity);
}

template <class Item>
__device__ __forceinline__ void append(const List& list, const Item& item)
{
    const unsigned place = atomicAdd(contended<unsigned>(list.data), 1U);
    if (place < list.capacity)
        storeAt(list.items(), place, item);
}

/// A warp-aggregated append, with one atomic addition: each lane appends `itemOf(bit)` for each of
/// its set bits. The whole warp must call it.
template <class ItemOf>
__device__ __forceinline__ void appendEach(const List& list, uint32_t bits, ItemOf itemOf)
{
    constexpr int kLastLane = kWarpLanes - 1;
    const unsigned own = __popc(bits);
    const unsigned earlier = sumOfEarlierLanes(own);
    unsigned first = 0;
    if (threadX() % kWarpLanes == kLastLane && earlier + own != 0)
        first = atomicAdd(contended<unsigned>(list.data), earlier + own);
    unsigned place = __shfl_sync(kEveryLane, first, kLastLane) + earlier;
    forEachBit(bits, [&](int bit) {
        if (place < list.capacity)
            storeAt(list.items(), place, itemOf(bit));
        ++place;
    });
}

/// Counts the items that satisfy `leading`, by binary search. They must precede all the others.
template <class Predicate>
__device__ __forceinline__ unsigned countLeading(unsigned count, Predicate leading)
{
    unsigned low = 0;
#pragma unroll 1
    while (low < count) {
        const unsigned middle = (low + count) / 2;
        if (leading(middle))
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

} // namespace cv::warpcv::device

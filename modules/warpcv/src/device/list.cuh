// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "device/atomics.cuh"
#include "device/list.hpp"
#include "device/selection.cuh"
#include "device/warp_sums.cuh"

namespace cv::warpcv::device {

/// In a later launch than the one that appends.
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

/// For a whole warp, with one atomic addition: each lane appends `itemOf(bit)` for its set bits.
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

/// How many of `count` items are `leading`, if those all come first.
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

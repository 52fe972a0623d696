// SPDX-License-Identifier: Apache-2.0
// Sorting and medians of a few registers, by fixed comparisons. The compiler drops those whose
// results are not used. An Order has static least() and greatest(), of unsigned words.
#pragma once

#include "device/array.cuh"

#include <utility>

namespace cv::warpcv::device {

struct Comparison {
    int low, high;
};

/// Number `wanted` of Batcher's odd-even merge sort. Beyond the last, {-1, how many there are}.
__host__ __device__ constexpr Comparison comparisonOf(int count, int wanted)
{
    int made = 0;
    for (int sorted = 1; sorted < count; sorted *= 2) {
        for (int gap = sorted; gap >= 1; gap /= 2) {
            for (int low = gap % sorted; low + gap < count; ++low) {
                const bool leads = (low - gap % sorted) % (2 * gap) < gap;
                if (leads && low / (2 * sorted) == (low + gap) / (2 * sorted) && made++ == wanted)
                    return {low, low + gap};
            }
        }
    }
    return {-1, made};
}

template <class Order, int Index, class T, int Count>
__device__ __forceinline__ void compareAndSwap(Array<T, Count>& values)
{
    constexpr Comparison kPair = comparisonOf(Count, Index);
    const T least = Order::least(values[kPair.low], values[kPair.high]);
    values[kPair.high] = Order::greatest(values[kPair.low], values[kPair.high]);
    values[kPair.low] = least;
}

template <class Order, class Values, int... Index>
__device__ __forceinline__ void compareAll(Values& values,
                                           std::integer_sequence<int, Index...> /*all*/)
{
    (compareAndSwap<Order, Index>(values), ...);
}

template <class Order, class T, int Count>
__device__ __forceinline__ Array<T, Count> sorted(Array<T, Count> values)
{
    if constexpr (Count == 3) {
        // Four instructions, on GPUs that have each of these for three operands.
        const T least = Order::least(Order::least(values[0], values[1]), values[2]);
        const T greatest = Order::greatest(Order::greatest(values[0], values[1]), values[2]);
        return {least, values[0] + values[1] + values[2] - least - greatest, greatest};
    } else {
        compareAll<Order>(values, std::make_integer_sequence<int, comparisonOf(Count, -1).high>());
        return values;
    }
}

/// With its columns sorted too, a square's corners have too many values on one side to be its
/// median. As many drop out above as below.
template <class Order, class T, int Side>
__device__ __forceinline__ T medianOfSortedRows(const Array<Array<T, Side>, Side>& rows)
{
    static_assert(Side == 3 || Side == 5);
    constexpr int kHalf = Side * Side / 2 + 1;
    constexpr int kCandidates = Side == 3 ? 3 : 13;
    Array<T, kCandidates> candidates;
    int count = 0;
#pragma unroll
    for (int x = 0; x < Side; ++x) {
        Array<T, Side> column;
#pragma unroll
        for (int y = 0; y < Side; ++y)
            column[y] = rows[y][x];
        column = sorted<Order>(column);
#pragma unroll
        for (int y = 0; y < Side; ++y) {
            if ((x + 1) * (y + 1) <= kHalf && (Side - x) * (Side - y) <= kHalf)
                candidates[count++] = column[y];
        }
    }
    return sorted<Order>(candidates)[kCandidates / 2];
}

} // namespace cv::warpcv::device

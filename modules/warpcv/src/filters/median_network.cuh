// SPDX-License-Identifier: Apache-2.0
// Sorting networks and medians for a few values in registers. The compiler drops the comparisons
// whose results are unused. An Order has static minimum() and maximum() functions on unsigned
// words.
#pragma once

#include "device/core/array.cuh"

#include <utility>

namespace cv::warpcv::device {

struct Comparison {
    int low, high;
};

/// Comparison number `wanted` of Batcher's odd-even merge sort of `count` values. If there is no
/// such comparison, returns {-1, the number of comparisons}.
__host__ __device__ constexpr Comparison comparisonOf(int count, int wanted)
{
    int made = 0;
    for (int sorted = 1; sorted < count; sorted *= 2) {
        for (int gap = sorted; gap >= 1; gap /= 2) {
            for (int low = gap % sorted; low + gap < count; ++low) {
                const bool isLowOfPair = (low - gap % sorted) % (2 * gap) < gap;
                if (isLowOfPair && low / (2 * sorted) == (low + gap) / (2 * sorted) &&
                    made++ == wanted)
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
    const T minimum = Order::minimum(values[kPair.low], values[kPair.high]);
    values[kPair.high] = Order::maximum(values[kPair.low], values[kPair.high]);
    values[kPair.low] = minimum;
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
        // This is four instructions on GPUs that have three-operand minimum, maximum and addition.
        const T minimum = Order::minimum(Order::minimum(values[0], values[1]), values[2]);
        const T maximum = Order::maximum(Order::maximum(values[0], values[1]), values[2]);
        return {minimum, values[0] + values[1] + values[2] - minimum - maximum, maximum};
    } else {
        compareAll<Order>(values, std::make_integer_sequence<int, comparisonOf(Count, -1).high>());
        return values;
    }
}

/// The median of a square whose rows are sorted. Once the columns are sorted too, values near two
/// corners have too many others on one side to be the median. As many of these are dropped from
/// above as from below, so the rest have the same median.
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

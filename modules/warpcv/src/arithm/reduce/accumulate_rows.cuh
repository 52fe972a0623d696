// SPDX-License-Identifier: Apache-2.0
// One thread's part of a column-wise reduction, shared by reduce() and the integral images.
#pragma once

#include "device/access/element_run.cuh"

namespace cv::warpcv::device {

/// Rows `begin`, `begin + stride` and so on, before `end`.
struct RowRange {
    int begin, end, stride;
};

/// For each of the rows, sets `totals[i]` to `add(totals[i], number)`, where the number is element
/// `x + i` of the row. A row has `count` elements.
template <class Element, class Number, class Total, int Length, class Add>
__device__ __forceinline__ void accumulateRows(Array<Total, Length>& totals, const Elements& image,
                                               int x, int count, RowRange rows, Add add)
{
    // As many loads in flight as the registers allow.
    constexpr int kBatch = kIsAnyElement<Element> ? 2 : 6;
    for (int y = rows.begin; y < rows.end; y += kBatch * rows.stride) {
        InputRun<Element, Length> runs[kBatch];
#pragma unroll
        for (int k = 0; k < kBatch; ++k) {
            if (y + k * rows.stride < rows.end)
                runs[k] = {image, x, static_cast<unsigned>(y + k * rows.stride), count};
        }
#pragma unroll
        for (int k = 0; k < kBatch; ++k) {
            if (y + k * rows.stride >= rows.end)
                break;
            const auto numbers = runs[k].template as<Number>();
#pragma unroll
            for (int i = 0; i < Length; ++i)
                totals[i] = add(totals[i], numbers[i]);
        }
    }
}

} // namespace cv::warpcv::device

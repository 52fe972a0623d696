// SPDX-License-Identifier: Apache-2.0
// A window of registers that slides down a column, so that one load serves several results.
#pragma once

#include "device/array.cuh"

namespace cv::warpcv::device {

/// Result i of a thread takes the values i to i + taps - 1, of which there is at least one. For
/// each tap in turn, `forTap(tap)` gives a functor that is called with every result's index and
/// value.
template <int Results, class Load, class ForTap>
__device__ __forceinline__ void slideDown(int taps, Load valueAt, ForTap forTap)
{
    Array<decltype(valueAt(0)), Results> window;
#pragma unroll
    for (int i = 0; i < Results - 1; ++i)
        window[i] = valueAt(i);
        // Unrolled by the window's length, no value has to change registers.
#pragma unroll 1
    for (int first = 0;; first += Results) {
#pragma unroll
        for (int turn = 0; turn < Results; ++turn) {
            const int tap = first + turn;
            window[(turn + Results - 1) % Results] = valueAt(tap + Results - 1);
            const auto add = forTap(tap);
#pragma unroll
            for (int i = 0; i < Results; ++i)
                add(i, window[(turn + i) % Results]);
            if (tap == taps - 1)
                return;
        }
    }
}

} // namespace cv::warpcv::device

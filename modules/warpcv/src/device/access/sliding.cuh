// SPDX-License-Identifier: Apache-2.0
// A window of registers that slides down a column, so that one load serves several results.
#pragma once

#include "device/core/array.cuh"

namespace cv::warpcv::device {

/// Result i depends on values i to i + taps - 1, and `taps` must be at least 1. For each tap in
/// order, `forTap(tap)` returns a functor, which is called with every result's index and value.
template <int Results, class Load, class ForTap>
__device__ __forceinline__ void slideDown(int taps, Load valueAt, ForTap forTap)
{
    Array<decltype(valueAt(0)), Results> window;
#pragma unroll
    for (int i = 0; i < Results - 1; ++i)
        window[i] = valueAt(i);
        // Unrolling by the window's length lets it rotate without register moves.
#pragma unroll 1
    for (int first = 0;; first += Results) {
#pragma unroll
        for (int phase = 0; phase < Results; ++phase) {
            const int tap = first + phase;
            window[(phase + Results - 1) % Results] = valueAt(tap + Results - 1);
            const auto add = forTap(tap);
#pragma unroll
            for (int i = 0; i < Results; ++i)
                add(i, window[(phase + i) % Results]);
            if (tap == taps - 1)
                return;
        }
    }
}

} // namespace cv::warpcv::device

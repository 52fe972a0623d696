// SPDX-License-Identifier: Apache-2.0
// The ways to combine a stencil's taps, and a walk that makes a run of results from one pass over
// a line of values.
#pragma once

#include "device/numbers.cuh"
#include "device/stencil_args.hpp"

namespace cv::warpcv::device {

/// The fold of no taps. A NaN loses every comparison.
template <Fold Kind>
constexpr float kEmptyFold = Kind == Fold::Least || Kind == Fold::Greatest ? NAN : 0;

template <Fold Kind, class Number>
__device__ __forceinline__ Number fold(Number result, Number value, Number weight = 1)
{
    if constexpr (Kind == Fold::Weighted)
        return std::fma(weight, value, result);
    else if constexpr (Kind == Fold::Sum)
        return result + value;
    else if constexpr (Kind == Fold::Least)
        return Least()(result, value);
    else
        return Greatest()(result, value);
}

/// `Run` consecutive results on each of `Width` lines. Result i folds values i to i + taps - 1.
template <Fold Kind, int Run, int Width>
class FoldedRun {
public:
    using Values = Array<float, Width>;

    __device__ __forceinline__ FoldedRun()
    {
#pragma unroll
        for (int i = 0; i < Run * Width; ++i)
            results_[i / Width][i % Width] = kEmptyFold<Kind>;
    }

    __device__ const Values& operator[](int i) const
    {
        return results_[i];
    }

    /// Each call of `next` gives the lines' next values.
    template <class Next>
    __device__ __forceinline__ void add(int taps, const float* weights, Next next)
    {
        Values window[Run];
#pragma unroll
        for (int i = 0; i < Run - 1; ++i)
            window[i] = next();
        if (Kind != Fold::Weighted && taps >= Run)
            addAroundMiddle(window, taps, next);
        else
            slide(window, taps, weights, next);
    }

private:
    __device__ __forceinline__ static void merge(Values& into, const Values& values,
                                                 float weight = 1)
    {
#pragma unroll
        for (int i = 0; i < Width; ++i)
            into[i] = fold<Kind>(into[i], values[i], weight);
    }

    /// Unrolled by the window's length, so that it turns without moving a register.
    template <class Next>
    __device__ __forceinline__ void slide(Values (&window)[Run], int taps, const float* weights,
                                          Next& next)
    {
        const auto addTap = [&](int tap) {
            const float weight = Kind == Fold::Weighted ? weights[tap] : 1;
            window[(tap + Run - 1) % Run] = next();
#pragma unroll
            for (int i = 0; i < Run; ++i)
                merge(results_[i], window[(tap + i) % Run], weight);
        };
        if constexpr (Kind == Fold::Weighted) {
#pragma unroll 1
            for (; taps >= Run; taps -= Run, weights += Run) {
#pragma unroll
                for (int tap = 0; tap < Run; ++tap)
                    addTap(tap);
            }
        }
#pragma unroll
        for (int tap = 0; tap < Run - 1; ++tap) {
            if (tap == taps)
                return;
            addTap(tap);
        }
    }

    /// Every result has the values from Run - 1 to taps - 1, which are folded once for all.
    template <class Next>
    __device__ __forceinline__ void addAroundMiddle(const Values (&head)[Run], int taps, Next& next)
    {
        Values running = next();
#pragma unroll 4
        for (int tap = Run; tap < taps; ++tap)
            merge(running, next());
        merge(results_[Run - 1], running);
#pragma unroll
        for (int i = Run - 2; i >= 0; --i) {
            merge(running, head[i]);
            merge(results_[i], running);
        }
        running = next();
        merge(results_[1], running);
#pragma unroll
        for (int i = 2; i < Run; ++i) {
            merge(running, next());
            merge(results_[i], running);
        }
    }

    Values results_[Run];
};

} // namespace cv::warpcv::device

// SPDX-License-Identifier: Apache-2.0
// The operations that combine a stencil's taps, and a sliding window that computes a run of results
// in one pass over a line of values.
#pragma once

#include "device/core/depths.cuh"
#include "device/skeletons/stencil_args.hpp"

namespace cv::warpcv::device {

/// The identity of the operation. NaN serves for Minimum and Maximum because they ignore it.
template <StencilOp Kind>
__device__ __forceinline__ float stencilIdentity()
{
    return Kind == StencilOp::Minimum || Kind == StencilOp::Maximum ? NAN : 0;
}

template <StencilOp Kind, class Number>
__device__ __forceinline__ Number combineTap(Number result, Number value, Number weight = 1)
{
    if constexpr (Kind == StencilOp::Weighted)
        return std::fma(weight, value, result);
    else if constexpr (Kind == StencilOp::Sum)
        return result + value;
    else if constexpr (Kind == StencilOp::Minimum)
        return Minimum()(result, value);
    else
        return Maximum()(result, value);
}

/// Accumulates `Run` consecutive results on each of `Width` lines. Result i combines values i to i
/// + taps - 1.
template <StencilOp Kind, int Run, int Width>
class StencilRun {
public:
    using Values = Array<float, Width>;

    __device__ __forceinline__ StencilRun()
    {
#pragma unroll
        for (int i = 0; i < Run * Width; ++i)
            results_[i / Width][i % Width] = stencilIdentity<Kind>();
    }

    __device__ const Values& operator[](int i) const
    {
        return results_[i];
    }

    /// Adds one span of taps. Each call of `next` returns the next value of every line.
    template <class Next>
    __device__ __forceinline__ void add(int taps, const float* weights, Next next)
    {
        Values window[Run];
#pragma unroll
        for (int i = 0; i < Run - 1; ++i)
            window[i] = next();
        if (Kind != StencilOp::Weighted && taps >= Run)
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
            into[i] = combineTap<Kind>(into[i], values[i], weight);
    }

    /// The loop is unrolled by the window's length, so the window rotates without register moves.
    template <class Next>
    __device__ __forceinline__ void slide(Values (&window)[Run], int taps, const float* weights,
                                          Next& next)
    {
        const auto addTap = [&](int tap) {
            const float weight = Kind == StencilOp::Weighted ? weights[tap] : 1;
            window[(tap + Run - 1) % Run] = next();
#pragma unroll
            for (int i = 0; i < Run; ++i)
                merge(results_[i], window[(tap + i) % Run], weight);
        };
        if constexpr (Kind == StencilOp::Weighted) {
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

    /// Values Run - 1 to taps - 1 are common to all the results, so they are combined only once.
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

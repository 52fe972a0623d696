// SPDX-License-Identifier: Apache-2.0
// A run of a stencil's results in registers, computed in one pass over a line of values.
#pragma once

#include "device/skeletons/stencil_ops.cuh"

namespace cv::warpcv::device {

/// The four values that one load from shared memory can fetch.
using Quad = Array<float, 4>;

/// Result i combines values i to i + taps - 1 of each line that is added.
template <StencilOp Kind>
class StencilRun {
    static constexpr int kRun = StencilTile::kRun;
    static constexpr int kQuads = kRun / 4;

    /// The values of all the results for four taps.
    static constexpr int kWindow = kRun + 4;

public:
    __device__ __forceinline__ StencilRun()
    {
#pragma unroll
        for (float& result : results_)
            result = stencilIdentity<Kind>();
    }

    __device__ float operator[](int i) const
    {
        return results_[i];
    }

    /// Each call of `next` returns the line's next Quad, and up to three values too many are read.
    /// `weights` is a byte offset in shared memory, and a multiple of 16.
    template <class Next>
    __device__ __forceinline__ void add(int taps, int weights, Next next)
    {
        float window[kWindow];
#pragma unroll
        for (int quad = 0; quad < kQuads; ++quad)
            place(window, 4 * quad, next());
        if (Kind != StencilOp::Weighted && taps >= kRun) {
            addAroundMiddle(window, taps / 4 - kQuads, next);
            taps %= 4;
        }
        slide(window, taps, weights, next);
    }

private:
    __device__ __forceinline__ static void place(float (&window)[kWindow], int at, const Quad& quad)
    {
#pragma unroll
        for (int i = 0; i < 4; ++i)
            window[(at + i) % kWindow] = quad[i];
    }

    __device__ __forceinline__ static float merged(float a, float b)
    {
        return combineTap<Kind>(a, b);
    }

    /// The loop is unrolled by the window's length, so the window rotates without register moves.
    template <class Next>
    __device__ __forceinline__ void slide(float (&window)[kWindow], int taps, int weights,
                                          Next& next)
    {
        constexpr bool kWeighs = Kind == StencilOp::Weighted;
        Quad weight{1, 1, 1, 1};
#pragma unroll 1
        for (;; taps -= kWindow, weights += kWindow * sizeof(float)) {
#pragma unroll
            for (int tap = 0; tap < kWindow; ++tap) {
                if (tap == taps || (!kWeighs && tap == kRun - 1))
                    return;
                if (kWeighs && tap % 4 == 0)
                    weight = loadShared<Quad>(weights + tap * sizeof(float));
                if (tap % 4 == 1)
                    place(window, tap - 1 + kRun, next());
#pragma unroll
                for (int i = 0; i < kRun; ++i)
                    results_[i] =
                        combineTap<Kind>(results_[i], window[(tap + i) % kWindow], weight[tap % 4]);
            }
        }
    }

    /// Adds kRun + 4 * middleQuads taps, and combines those that all the results have only once.
    /// It leaves the values that follow them in the window.
    template <class Next>
    __device__ __forceinline__ void addAroundMiddle(float (&window)[kWindow], int middleQuads,
                                                    Next& next)
    {
        float running = stencilIdentity<Kind>();
#pragma unroll 2
        for (int i = 0; i < middleQuads; ++i) {
            const Quad quad = next();
            running = merged(running, merged(merged(quad[0], quad[1]), merged(quad[2], quad[3])));
        }
#pragma unroll
        for (int i = kRun - 1; i >= 0; --i) {
            running = merged(running, window[i]);
            results_[i] = merged(results_[i], running);
        }
#pragma unroll
        for (int quad = 0; quad < kQuads; ++quad)
            place(window, 4 * quad, next());
        running = stencilIdentity<Kind>();
#pragma unroll
        for (int i = 1; i < kRun; ++i) {
            running = merged(running, window[i - 1]);
            results_[i] = merged(results_[i], running);
        }
    }

    float results_[kRun];
};

/// A run whose taps are added one piece after another.
template <StencilOp Kind>
class PiecewiseRun : public StencilRun<Kind> {
};

/// A long sum in float would drift by many levels of a 16-bit image. So each piece is summed by
/// itself, and the rounding errors of adding up the pieces are kept, by Knuth's two-sum.
template <>
class PiecewiseRun<StencilOp::Sum> {
public:
    __device__ float operator[](int i) const
    {
        // The error is NaN once the total is not finite.
        return std::isnan(errors_[i]) ? totals_[i] : totals_[i] + errors_[i];
    }

    template <class Next>
    __device__ __forceinline__ void add(int taps, int weights, Next next)
    {
        StencilRun<StencilOp::Sum> piece;
        piece.add(taps, weights, next);
#pragma unroll
        for (int i = 0; i < StencilTile::kRun; ++i) {
            const float total = totals_[i] + piece[i];
            const float added = total - totals_[i];
            errors_[i] += (totals_[i] - (total - added)) + (piece[i] - added);
            totals_[i] = total;
        }
    }

private:
    float totals_[StencilTile::kRun] = {};
    float errors_[StencilTile::kRun] = {};
};

} // namespace cv::warpcv::device

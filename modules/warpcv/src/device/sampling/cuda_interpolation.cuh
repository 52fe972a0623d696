// SPDX-License-Identifier: Apache-2.0
// cv::cuda's interpolations, for resize_tile.cuh.
//
// Positions are float products with no half-pixel term, except for Lanczos. Sums are in float.
#pragma once

#include "device/core/borders.cuh"
#include "device/sampling/resize_args.hpp"
#include "device/sampling/tap_shapes.cuh"
#include "device/sampling/weighted_sum.cuh"

namespace cv::warpcv::device {

/// A separable interpolation in float. Shape provides taps(axis, i), BorderRule, and kMayOvershoot,
/// which says whether any weight can be negative.
template <class T, class Shape>
class FloatInterpolation {
    using Weighted = WeightedSum<T>;

public:
    using Element = T;
    using Sum = float;
    using BorderRule = typename Shape::BorderRule;
    using Taps = decltype(Shape::taps({}, 0));
    static constexpr int kTaps = std::extent_v<decltype(Taps::weights)>;

    __device__ explicit FloatInterpolation(const ResizeJob& job) : job_(job) {}

    __device__ Taps column(int x, int /*channel*/) const
    {
        Taps taps = Shape::taps(job_.across, x);
        for (float& weight : taps.weights)
            weight *= Weighted::kWeightScale;
        return taps;
    }

    __device__ Taps row(int y) const { return Shape::taps(job_.down, y); }

    __device__ float across(const T (&elements)[kTaps], const Taps& column) const
    {
        float sum = Weighted::term(elements[0], column.weights[0]);
#pragma unroll
        for (int k = 1; k < kTaps; ++k)
            sum = Weighted::add(sum, elements[k], column.weights[k]);
        return sum;
    }

    __device__ T down(const float (&sums)[kTaps], const Taps& row, const Taps& /*column*/) const
    {
        float sum = __fmul_rn(sums[0], row.weights[0]);
#pragma unroll
        for (int k = 1; k < kTaps; ++k)
            sum = fmaf(sums[k], row.weights[k], sum);
        return Weighted::template round<Shape::kMayOvershoot>(sum);
    }

private:
    const ResizeJob& job_;
};

__device__ __forceinline__ float cudaPosition(const ResizeAxis& axis, int i)
{
    return __fmul_rn(static_cast<float>(i), axis.floatScale);
}

struct CudaLinear {
    using BorderRule = Replicate;
    static constexpr bool kMayOvershoot = false;

    __device__ static FixedTaps<float, 2> taps(const ResizeAxis& axis, int i)
    {
        const Split at = split(cudaPosition(axis, i));
        return {at.whole, {1.F - at.fraction, at.fraction}};
    }
};

struct CudaCubic {
    using BorderRule = Replicate;
    static constexpr bool kMayOvershoot = true;

    __device__ static FixedTaps<float, 4> taps(const ResizeAxis& axis, int i)
    {
        const Split at = split(cudaPosition(axis, i));
        FixedTaps<float, 4> taps{at.whole - 1, {}};
        cubicWeights(at.fraction, taps.weights);
        return taps;
    }
};

struct CudaLanczos {
    using BorderRule = Replicate;
    static constexpr bool kMayOvershoot = true;

    /// At a distance d the weight is sin(pi d) sin(pi d / 4) / d^2, normalised. The first sine only
    /// alternates in sign from tap to tap, and the second follows from one sine and cosine.
    __device__ static FixedTaps<float, 8> taps(const ResizeAxis& axis, int i)
    {
        constexpr float kRootHalf = 0.70710678F;
        const Split at = split(fmaf(static_cast<float>(i) + 0.5F, axis.floatScale, -0.5F));
        // The fraction is kept away from 0 and 1, where the formula is 0 / 0.
        const float t = fminf(fmaxf(at.fraction, 0x1p-30F), 1.F - 0x1p-24F);
        const auto sine = sinpif(0.25F * t);
        const auto cosine = cospif(0.25F * t);
        const float windows[] = {-sinpif(0.25F * (1.F - t)), cosine, -(sine + cosine) * kRootHalf,
                                 sine};
        FixedTaps<float, 8> taps{at.whole - 3, {}};
        float total = 0;
#pragma unroll
        for (int k = 0; k < 8; ++k) {
            const float distance = t + static_cast<float>(3 - k);
            taps.weights[k] =
                (k < 4 ? windows[k] : -windows[k - 4]) * quickReciprocal(distance * distance);
            total += taps.weights[k];
        }
        const float scale = quickReciprocal(total);
        for (float& weight : taps.weights)
            weight *= scale;
        return taps;
    }
};

struct PyramidDown {
    using BorderRule = Reflect101;
    static constexpr bool kMayOvershoot = false;

    __device__ static FixedTaps<float, 5> taps(const ResizeAxis& /*axis*/, int i)
    {
        return {2 * i - 2, {0.0625F, 0.25F, 0.375F, 0.25F, 0.0625F}};
    }
};

struct PyramidUp {
    /// Reflects at the start of an axis, and replicates at its end.
    struct BorderRule {
        __device__ int operator()(int index, int length) const
        {
            return min(abs(index), length - 1);
        }
    };
    static constexpr bool kMayOvershoot = false;

    __device__ static FixedTaps<float, 3> taps(const ResizeAxis& /*axis*/, int i)
    {
        const bool between = i % 2 != 0;
        return {i / 2 - 1,
                {between ? 0.F : 0.125F, between ? 0.5F : 0.75F, between ? 0.5F : 0.125F}};
    }
};

/// The taps that average the part of an area that is inside the image. They add up to `total`.
__device__ __forceinline__ AreaTaps cudaAreaTaps(const ResizeAxis& axis, int i, float total)
{
    const float begin = cudaPosition(axis, i);
    const float end = fminf(begin + axis.floatScale, static_cast<float>(axis.length));
    const int first = min(__float2int_rd(begin), axis.length - 1);
    const int last = min(max(-__float2int_rd(-end) - 1, first), axis.length - 1);
    if (first == last)
        return {first, 1, total, total, total};
    const float body = __fdiv_rn(total, end - begin);
    return {first, last - first + 1, (static_cast<float>(first + 1) - begin) * body, body,
            (end - static_cast<float>(last)) * body};
}

/// INTER_AREA over at most Count pixels per axis. The unused taps have weight 0, which changes no
/// sum of integer elements.
template <int Count>
struct SmallArea {
    using BorderRule = Replicate;
    static constexpr bool kMayOvershoot = false;

    __device__ static FixedTaps<float, Count> taps(const ResizeAxis& axis, int i)
    {
        const AreaTaps area = cudaAreaTaps(axis, i, 1.F);
        FixedTaps<float, Count> taps{area.first, {area.head}};
#pragma unroll
        for (int k = 1; k < Count; ++k) {
            if (k < area.count)
                taps.weights[k] = k == area.count - 1 ? area.tail : area.body;
        }
        return taps;
    }
};

/// INTER_AREA to exactly half the size.
struct HalvingArea {
    using BorderRule = Replicate;
    static constexpr bool kMayOvershoot = false;

    __device__ static FixedTaps<float, 2> taps(const ResizeAxis& /*axis*/, int i)
    {
        return {2 * i, {0.5F, 0.5F}};
    }
};

template <class T>
class CudaArea {
    using Weighted = WeightedSum<T>;

public:
    using Element = T;
    using BorderRule = Replicate;
    using Taps = AreaTaps;
    static constexpr int kTaps = 0;

    __device__ explicit CudaArea(const ResizeJob& job) : job_(job) {}

    __device__ Taps column(int x, int /*channel*/) const
    {
        return cudaAreaTaps(job_.across, x, Weighted::kWeightScale);
    }

    __device__ Taps row(int y) const { return cudaAreaTaps(job_.down, y, 1.F); }

    __device__ float add(float sum, T element, float weight) const
    {
        return Weighted::add(sum, element, weight);
    }

    __device__ float addRow(float sum, float across, float weight) const
    {
        return fmaf(across, weight, sum);
    }

    __device__ T finish(float sum, const Taps& /*row*/, const Taps& /*column*/) const
    {
        return Weighted::template round<true>(sum);
    }

private:
    const ResizeJob& job_;
};

} // namespace cv::warpcv::device

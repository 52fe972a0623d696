// SPDX-License-Identifier: Apache-2.0
// Functors for premultiplied alpha, Porter and Duff's compositing, and blendLinear.
#pragma once

#include "device/core/depths.cuh"
#include "device/pointwise/color.cuh"

namespace cv::warpcv::device {

template <class T>
using Rgba = Array<T, 4>;

template <class T>
struct Premultiply {
    __device__ void operator()(const Rgba<T>& in, Rgba<T>& out) const
    {
        constexpr uint32_t kFull = kHighest<T>;
        const auto channel = [&](int c) {
            return static_cast<T>((uint32_t{in[c]} * in[3] + (kFull + 1) / 2) / kFull);
        };
        out = {channel(0), channel(1), channel(2), in[3]};
    }
};

struct Unpremultiply {
    __device__ void operator()(const Rgba<uint8_t>& in, Rgba<uint8_t>& out) const
    {
        const float inverse = in[3] == 0 ? 0.F : quickReciprocal(wholeToFloat(in[3]));
        // Adding 0.25 keeps each quotient further from an integer than the reciprocal's error.
        const auto channel = [&](int c) {
            const float quotient = (wholeToFloat(255 * in[c] + in[3] / 2) + 0.25F) * inverse;
            return saturateTo<uint8_t>(__float2int_rd(quotient));
        };
        out = {channel(0), channel(1), channel(2), in[3]};
    }
};

/// A Porter-Duff factor: one image's weight is `constant` + `slope` * the other image's alpha.
struct Share {
    int constant, slope;
};

/// Arithmetic in which an element's highest value, or a float's 1, is full coverage.
template <class T>
struct Coverage {
    using Number = float;
    static constexpr float kFull = opaque<T>();

    __device__ static float alphaOf(const Rgba<T>& pixel) { return pixel[3]; }
    __device__ static float part(float value, float alpha)
    {
        return __fmul_rn(__fmul_rn(value, alpha), 1 / kFull);
    }
    __device__ static float shareOf(Share share, float otherAlpha)
    {
        return fmaf(static_cast<float>(share.slope), otherAlpha,
                    static_cast<float>(share.constant) * kFull);
    }
    __device__ static T element(float value) { return roundTo<T>(value); }
};

template <>
struct Coverage<int32_t> {
    using Number = int64_t;
    static constexpr int64_t kFull = INT_MAX;

    __device__ static int64_t alphaOf(const Rgba<int32_t>& pixel) { return max(pixel[3], 0); }

    __device__ static int64_t part(int64_t value, int64_t alpha)
    {
        return (value * alpha + (value < 0 ? -kFull : kFull) / 2) / kFull;
    }

    __device__ static int64_t shareOf(Share share, int64_t otherAlpha)
    {
        return share.constant * kFull + share.slope * otherAlpha;
    }

    __device__ static int32_t element(int64_t value)
    {
        return static_cast<int32_t>(value > kFull ? kFull : value < INT_MIN ? INT_MIN : value);
    }
};

struct Composition {
    Share upper, lower;
    bool premultiplied;
};

template <class T>
struct Compose {
    using Math = Coverage<T>;
    using Number = typename Math::Number;

    Composition rule;

    __device__ void operator()(const Rgba<T>& upper, const Rgba<T>& lower, Rgba<T>& out) const
    {
        const Number upperShare = Math::shareOf(rule.upper, Math::alphaOf(lower));
        const Number lowerShare = Math::shareOf(rule.lower, Math::alphaOf(upper));
        const Number upperAlpha = Math::part(Math::alphaOf(upper), upperShare);
        const Number lowerAlpha = Math::part(Math::alphaOf(lower), lowerShare);
#pragma unroll
        for (int c = 0; c < 3; ++c)
            out[c] =
                Math::element(Math::part(upper[c], rule.premultiplied ? upperShare : upperAlpha) +
                              Math::part(lower[c], rule.premultiplied ? lowerShare : lowerAlpha));
        const Number alpha = upperAlpha + lowerAlpha;
        out[3] = Math::element(alpha > Math::kFull ? Math::kFull : alpha);
    }
};

template <class T, int Channels>
struct WeightedMean {
    using Colour = Array<T, Channels>;
    using Weight = Array<float, 1>;

    __device__ void operator()(const Colour& a, const Colour& b, const Weight& ofA,
                               const Weight& ofB, Colour& mean) const
    {
        const float share = __frcp_rn(ofA[0] + ofB[0] + 1e-5F);
#pragma unroll
        for (int c = 0; c < Channels; ++c) {
            const float value = __fmul_rn(
                __fmaf_rn(toNumber<float>(a[c]), ofA[0], __fmul_rn(toNumber<float>(b[c]), ofB[0])),
                share);
            if constexpr (std::is_same_v<T, float>)
                mean[c] = value;
            else
                mean[c] = saturateTo<T>(__float2int_rz(value));
        }
    }
};

} // namespace cv::warpcv::device

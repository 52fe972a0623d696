// SPDX-License-Identifier: Apache-2.0
// Conversions to and from XYZ, YUV and YCrCb. Integers use the CPU's fixed point, and so give its
// results.
#pragma once

#include "device/pointwise/color.cuh"

namespace cv::warpcv::device {

/// Fixed-point arithmetic with `Bits` fraction bits for integer elements, or else float arithmetic.
template <class T, int Bits>
struct FixedOrFloat {
    static constexpr int kFractionBits = Bits;
    static constexpr bool kFixed = std::is_integral_v<T>;
    using Number = std::conditional_t<kFixed, int, float>;

    __device__ static constexpr Number middle()
    {
        if constexpr (kFixed)
            return (kHighest<T> + 1) / 2;
        else
            return 0.5F;
    }

    __device__ static Number dot(const Triple<Number>& weights, const Triple<T>& color)
    {
        if constexpr (kFixed)
            return descale<Bits>(weights[0] * color[0] + weights[1] * color[1] +
                                 weights[2] * color[2]);
        else
            return dotProduct(weights, color);
    }

    __device__ static Number multiplyAdd(Number value, Number weight, Number addend)
    {
        if constexpr (kFixed)
            return descale<Bits>(value * weight) + addend;
        else
            return fmaf(value, weight, addend);
    }

    __device__ static T element(Number value)
    {
        if constexpr (kFixed)
            return saturateTo<T>(value);
        else
            return value;
    }
};

template <class T>
struct ColorMatrix {
    using Math = FixedOrFloat<T, 12>;

    Triple<typename Math::Number> rows[3];

    __device__ Triple<T> convert(const Triple<T>& color) const
    {
        const auto times = [&](int row) { return Math::element(Math::dot(rows[row], color)); };
        return {times(0), times(1), times(2)};
    }
};

/// Gives luma, and the first and last channels' scaled differences from it. YCrCb is this
/// conversion with the input channels reversed.
template <class T>
struct ToLumaChroma {
    using Math = FixedOrFloat<T, 14>;

    Triple<typename Math::Number> luma;
    typename Math::Number first, last;

    __device__ Triple<T> convert(const Triple<T>& color) const
    {
        const auto y = Math::dot(luma, color);
        return {static_cast<T>(y),
                Math::element(Math::multiplyAdd(color[0] - y, first, Math::middle())),
                Math::element(Math::multiplyAdd(color[2] - y, last, Math::middle()))};
    }
};

template <class T>
struct FromLumaChroma {
    using Math = FixedOrFloat<T, 14>;

    typename Math::Number first, greenFromFirst, greenFromLast, last;

    __device__ Triple<T> convert(const Triple<T>& color) const
    {
        const auto a = color[1] - Math::middle();
        const auto b = color[2] - Math::middle();
        typename Math::Number green = color[0];
        if constexpr (Math::kFixed)
            green += descale<Math::kFractionBits>(a * greenFromFirst + b * greenFromLast);
        else
            green += fmaf(a, greenFromFirst, b * greenFromLast);
        return {Math::element(Math::multiplyAdd(a, first, color[0])), Math::element(green),
                Math::element(Math::multiplyAdd(b, last, color[0]))};
    }
};

} // namespace cv::warpcv::device

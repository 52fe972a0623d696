// SPDX-License-Identifier: Apache-2.0
// What the colour conversions share: channel order and alpha.
//
// A conversion is a functor from one Triple to another, with blue first on the BGR side. FromBgr
// and ToBgr turn it into a functor for the map skeleton.
//
// No functor adds to a product except with fmaf, or to one from __fmul_rn. A compiler may contract
// any other such sum, and might do so differently in a fused kernel.
#pragma once

#include "device/core/rounding.cuh"
#include "device/pointwise/gray.cuh"

namespace cv::warpcv::device {

template <class T>
__device__ constexpr T opaque()
{
    if constexpr (std::is_integral_v<T>)
        return kHighest<T>;
    else
        return 1;
}

template <class T, int Channels>
__device__ __forceinline__ Triple<T> firstThree(const Array<T, Channels>& pixel, bool reversed)
{
    return {reversed ? pixel[2] : pixel[0], pixel[1], reversed ? pixel[0] : pixel[2]};
}

template <int Channels, class T>
__device__ __forceinline__ Array<T, Channels> withAlpha(const Triple<T>& color,
                                                        T alpha = opaque<T>())
{
    if constexpr (Channels == 4)
        return {color[0], color[1], color[2], alpha};
    else
        return color;
}

__device__ __forceinline__ float dotProduct(const Triple<float>& a, const Triple<float>& b)
{
    return fmaf(a[2], b[2], fmaf(a[0], b[0], a[1] * b[1]));
}

/// Applies a conversion to BGR or RGB pixels. If both sides have alpha, it is copied.
template <class Conversion, class T, int In, int Out>
struct FromBgr : Conversion {
    bool rgb;

    __device__ void operator()(const Array<T, In>& in, Array<T, Out>& out) const
    {
        out =
            withAlpha<Out>(this->convert(firstThree(in, rgb)), In == 4 ? in[In - 1] : opaque<T>());
    }
};

template <class Conversion, class T, int In, int Out>
struct ToBgr : Conversion {
    bool rgb;

    __device__ void operator()(const Array<T, In>& in, Array<T, Out>& out) const
    {
        out = withAlpha<Out>(firstThree(this->convert(firstThree(in, false)), rgb));
    }
};

} // namespace cv::warpcv::device

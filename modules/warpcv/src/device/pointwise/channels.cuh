// SPDX-License-Identifier: Apache-2.0
// Functors that reorder, drop, merge or pack channels.
#pragma once

#include "device/core/registers.cuh"
#include "device/pointwise/color.cuh"

namespace cv::warpcv::device {

struct Unchanged {
    template <class T>
    __device__ Triple<T> convert(const Triple<T>& color) const
    {
        return color;
    }
};

template <class T, int In>
struct ToGray {
    bool rgb;

    __device__ void operator()(const Array<T, In>& in, Array<T, 1>& out) const
    {
        out[0] = grayOf(firstThree(in, false), rgb);
    }
};

template <class T, int Out>
struct FromGray {
    __device__ void operator()(const Array<T, 1>& in, Array<T, Out>& out) const
    {
        out = withAlpha<Out>(Triple<T>{in[0], in[0], in[0]});
    }
};

/// Packs a pixel into 16 bits. From the lowest up they are 5 of blue, 5 or 6 of green, 5 of red,
/// and alpha if a bit is left.
template <int In>
struct ToPacked {
    bool rgb;
    int greenBits;

    __device__ void operator()(const Array<uint8_t, In>& in, Array<uint8_t, 2>& out) const
    {
        Triple<uint8_t> bgr{in[0], in[0], in[0]};
        if constexpr (In > 1)
            bgr = firstThree(in, rgb);
        const int alpha = In == 4 && in[In - 1] != 0 ? 1 : 0;
        const int redAndAlpha = bgr[2] >> 3 | alpha << 5;
        const int bits =
            bgr[0] >> 3 | bgr[1] >> (8 - greenBits) << 5 | redAndAlpha << (5 + greenBits);
        out = sameBits<Array<uint8_t, 2>>(bits);
    }
};

template <int Out>
struct FromPacked {
    bool rgb;
    int greenBits;

    __device__ void operator()(const Array<uint8_t, 2>& in, Array<uint8_t, Out>& out) const
    {
        const int bits = sameBits<uint16_t>(in);
        const auto field = [=](int lowest, int width) {
            return static_cast<uint8_t>(bits >> lowest << (8 - width));
        };
        const Triple<uint8_t> bgr{field(0, 5), field(5, greenBits), field(5 + greenBits, 5)};
        if constexpr (Out == 1)
            out[0] = grayOf(bgr);
        else
            out = withAlpha<Out, uint8_t>(firstThree(bgr, rgb),
                                          greenBits == 6 || bits >= 0x8000 ? 255 : 0);
    }
};

struct SwapChannels {
    uint32_t order;

    __device__ void operator()(const Array<uint8_t, 4>& in, Array<uint8_t, 4>& out) const
    {
        out = sameBits<Array<uint8_t, 4>>(permuteBytes(sameBits<uint32_t>(in), 0, order));
    }
};

} // namespace cv::warpcv::device

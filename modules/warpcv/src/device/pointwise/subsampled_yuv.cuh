// SPDX-License-Identifier: Apache-2.0
// Conversions to and from YUV 4:2:0 and 4:2:2: BT.601 with limited range, in the CPU's fixed point.
//
// A position of the map is one chroma sample: two pixels of a row, or of each of two rows.
#pragma once

#include "device/core/registers.cuh"
#include "device/pointwise/color.cuh"
#include "device/pointwise/yuv.cuh"

namespace cv::warpcv::device {

template <int Count>
using ByteArray = Array<uint8_t, Count>;

/// Two neighbouring pixels.
template <int Channels>
using PixelPair = ByteArray<2 * Channels>;

template <int Channels>
__device__ Triple<uint8_t> bgrAt(const PixelPair<Channels>& pair, int i, bool rgb)
{
    return firstThree(sameBits<Array<ByteArray<Channels>, 2>>(pair)[i], rgb);
}

template <int Channels>
__device__ PixelPair<Channels> decodePair(const ByteArray<2>& luma, int u, int v, bool rgb)
{
    constexpr YuvFormat kFormat = withCvtColorWeights({});
    Array<ByteArray<Channels>, 2> pixels;
#pragma unroll
    for (int i = 0; i < 2; ++i) {
        const Array<uint32_t, 3> color = decodeYuv(kFormat, luma[i], u, v, rgb);
        const auto channel = [&](int c) { return static_cast<uint8_t>(color[c]); };
        pixels[i] = withAlpha<Channels>(Triple<uint8_t>{channel(0), channel(1), channel(2)});
    }
    return sameBits<PixelPair<Channels>>(pixels);
}

template <int Channels>
struct FromYuv422 {
    bool rgb;
    uint32_t layout;

    __device__ void operator()(const ByteArray<4>& in, PixelPair<Channels>& out) const
    {
        const auto yyuv = sameBits<ByteArray<4>>(permuteBytes(sameBits<uint32_t>(in), 0, layout));
        out = decodePair<Channels>({yyuv[0], yyuv[1]}, yyuv[2], yyuv[3], rgb);
    }
};

/// Extracts the luma of 4:2:2. The width may be odd, so here a position is one pixel.
struct LumaOf422 {
    bool second;

    __device__ void operator()(const ByteArray<2>& in, ByteArray<1>& out) const
    {
        out[0] = second ? in[1] : in[0];
    }
};

struct CopyByte {
    __device__ void operator()(const ByteArray<1>& in, ByteArray<1>& out) const { out = in; }
};

/// The chroma is the pair's mean.
template <int Channels>
struct ToYuv422 {
    bool rgb;
    uint32_t order;

    __device__ void operator()(const PixelPair<Channels>& in, ByteArray<4>& out) const
    {
        const Triple<uint8_t> a = bgrAt<Channels>(in, 0, rgb);
        const Triple<uint8_t> b = bgrAt<Channels>(in, 1, rgb);
        const auto luma = [](const Triple<uint8_t>& p) {
            return static_cast<uint8_t>(descale<14>(1606 * p[0] + 8258 * p[1] + 4211 * p[2]) + 16);
        };
        const auto chroma = [&](int blue, int green, int red) {
            const int sum = blue * (a[0] + b[0]) + green * (a[1] + b[1]) + red * (a[2] + b[2]);
            return static_cast<uint8_t>(descale<14>(sum) + 128);
        };
        const ByteArray<4> yyuv{luma(a), luma(b), chroma(3596, -2384, -1212),
                                chroma(-582, -3015, 3596)};
        out = sameBits<ByteArray<4>>(permuteBytes(sameBits<uint32_t>(yyuv), 0, order));
    }
};

template <int Channels>
struct FromInterleavedChroma {
    bool rgb;
    bool vFirst;

    __device__ void operator()(const ByteArray<2>& upperLuma, const ByteArray<2>& lowerLuma,
                               const ByteArray<2>& chroma, PixelPair<Channels>& upper,
                               PixelPair<Channels>& lower) const
    {
        const int u = vFirst ? chroma[1] : chroma[0];
        const int v = vFirst ? chroma[0] : chroma[1];
        upper = decodePair<Channels>(upperLuma, u, v, rgb);
        lower = decodePair<Channels>(lowerLuma, u, v, rgb);
    }
};

template <int Channels>
struct FromPlanarChroma {
    bool rgb;

    __device__ void operator()(const ByteArray<2>& upperLuma, const ByteArray<2>& lowerLuma,
                               const ByteArray<1>& u, const ByteArray<1>& v,
                               PixelPair<Channels>& upper, PixelPair<Channels>& lower) const
    {
        upper = decodePair<Channels>(upperLuma, u[0], v[0], rgb);
        lower = decodePair<Channels>(lowerLuma, u[0], v[0], rgb);
    }
};

/// The chroma is the top left pixel's.
template <int Channels>
struct ToPlanarChroma {
    bool rgb;

    __device__ void operator()(const PixelPair<Channels>& upper, const PixelPair<Channels>& lower,
                               ByteArray<2>& upperLuma, ByteArray<2>& lowerLuma, ByteArray<1>& u,
                               ByteArray<1>& v) const
    {
        const auto dot = [this](const PixelPair<Channels>& pair, int i, int blue, int green,
                                int red, int zero) {
            const Triple<uint8_t> p = bgrAt<Channels>(pair, i, rgb);
            return static_cast<uint8_t>(descale<20>(blue * p[0] + green * p[1] + red * p[2]) +
                                        zero);
        };
        const auto luma = [&](const PixelPair<Channels>& pair, int i) {
            return dot(pair, i, 102760, 528482, 269484, 16);
        };
        upperLuma = {luma(upper, 0), luma(upper, 1)};
        lowerLuma = {luma(lower, 0), luma(lower, 1)};
        u[0] = dot(upper, 0, 460324, -305135, -155188, 128);
        v[0] = dot(upper, 0, -74448, -385875, 460324, 128);
    }
};

template <int Channels>
struct ToInterleavedChroma {
    ToPlanarChroma<Channels> planar;
    bool vFirst;

    __device__ void operator()(const PixelPair<Channels>& upper, const PixelPair<Channels>& lower,
                               ByteArray<2>& upperLuma, ByteArray<2>& lowerLuma,
                               ByteArray<2>& chroma) const
    {
        ByteArray<1> u;
        ByteArray<1> v;
        planar(upper, lower, upperLuma, lowerLuma, u, v);
        chroma = vFirst ? ByteArray<2>{v[0], u[0]} : ByteArray<2>{u[0], v[0]};
    }
};

} // namespace cv::warpcv::device

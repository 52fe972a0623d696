// SPDX-License-Identifier: Apache-2.0
// YUV 4:2:0 and 4:2:2: BT.601 with limited range, in the CPU's fixed point.
//
// A position of the map is one chroma sample: two pixels of a row, or of each of two rows.
#include "color/conversion.cuh"
#include "device/registers.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

template <int Count>
using Bytes = Array<uint8_t, Count>;

/// Two neighbouring pixels.
template <int Channels>
using Pair = Bytes<2 * Channels>;

template <int Channels>
__device__ Triple<uint8_t> bgrAt(const Pair<Channels>& pair, int i, bool rgb)
{
    return firstThree(sameBits<Array<Bytes<Channels>, 2>>(pair)[i], rgb);
}

template <int Channels>
__device__ Pair<Channels> decode(const Bytes<2>& luma, int u, int v, bool rgb)
{
    const int blue = 2116026 * (u - 128);
    const int green = -409993 * (u - 128) - 852492 * (v - 128);
    const int red = 1673527 * (v - 128);
    Array<Bytes<Channels>, 2> pixels;
#pragma unroll
    for (int i = 0; i < 2; ++i) {
        const int y = 1220542 * max(luma[i] - 16, 0);
        const auto channel = [=](int chroma) {
            return saturateTo<uint8_t>(descale<20>(y + chroma));
        };
        pixels[i] = withAlpha<Channels>(
            Triple<uint8_t>{channel(rgb ? red : blue), channel(green), channel(rgb ? blue : red)});
    }
    return sameBits<Pair<Channels>>(pixels);
}

template <int Channels>
struct FromYuv422 {
    bool rgb;
    uint32_t layout;

    __device__ void operator()(const Bytes<4>& in, Pair<Channels>& out) const
    {
        const auto yyuv = sameBits<Bytes<4>>(permuteBytes(sameBits<uint32_t>(in), 0, layout));
        out = decode<Channels>({yyuv[0], yyuv[1]}, yyuv[2], yyuv[3], rgb);
    }
};

/// Any width, so a position is one pixel.
struct LumaOf422 {
    bool second;

    __device__ void operator()(const Bytes<2>& in, Bytes<1>& out) const
    {
        out[0] = second ? in[1] : in[0];
    }
};

struct CopyByte {
    __device__ void operator()(const Bytes<1>& in, Bytes<1>& out) const { out = in; }
};

/// The chroma is the pair's mean.
template <int Channels>
struct ToYuv422 {
    bool rgb;
    uint32_t order;

    __device__ void operator()(const Pair<Channels>& in, Bytes<4>& out) const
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
        const Bytes<4> yyuv{luma(a), luma(b), chroma(3596, -2384, -1212),
                            chroma(-582, -3015, 3596)};
        out = sameBits<Bytes<4>>(permuteBytes(sameBits<uint32_t>(yyuv), 0, order));
    }
};

template <int Channels>
struct FromInterleavedChroma {
    bool rgb;
    bool vFirst;

    __device__ void operator()(const Bytes<2>& upperLuma, const Bytes<2>& lowerLuma,
                               const Bytes<2>& chroma, Pair<Channels>& upper,
                               Pair<Channels>& lower) const
    {
        const int u = vFirst ? chroma[1] : chroma[0];
        const int v = vFirst ? chroma[0] : chroma[1];
        upper = decode<Channels>(upperLuma, u, v, rgb);
        lower = decode<Channels>(lowerLuma, u, v, rgb);
    }
};

template <int Channels>
struct FromPlanarChroma {
    bool rgb;

    __device__ void operator()(const Bytes<2>& upperLuma, const Bytes<2>& lowerLuma,
                               const Bytes<1>& u, const Bytes<1>& v, Pair<Channels>& upper,
                               Pair<Channels>& lower) const
    {
        upper = decode<Channels>(upperLuma, u[0], v[0], rgb);
        lower = decode<Channels>(lowerLuma, u[0], v[0], rgb);
    }
};

/// The chroma is the top left pixel's.
template <int Channels>
struct ToPlanarChroma {
    bool rgb;

    __device__ void operator()(const Pair<Channels>& upper, const Pair<Channels>& lower,
                               Bytes<2>& upperLuma, Bytes<2>& lowerLuma, Bytes<1>& u,
                               Bytes<1>& v) const
    {
        const auto dot = [this](const Pair<Channels>& pair, int i, int blue, int green, int red,
                                int zero) {
            const Triple<uint8_t> p = bgrAt<Channels>(pair, i, rgb);
            return static_cast<uint8_t>(descale<20>(blue * p[0] + green * p[1] + red * p[2]) +
                                        zero);
        };
        const auto luma = [&](const Pair<Channels>& pair, int i) {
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

    __device__ void operator()(const Pair<Channels>& upper, const Pair<Channels>& lower,
                               Bytes<2>& upperLuma, Bytes<2>& lowerLuma, Bytes<2>& chroma) const
    {
        Bytes<1> u;
        Bytes<1> v;
        planar(upper, lower, upperLuma, lowerLuma, u, v);
        chroma = vFirst ? Bytes<2>{v[0], u[0]} : Bytes<2>{u[0], v[0]};
    }
};

Plane everyOtherRow(const Plane& plane, unsigned first)
{
    return {plane.row(first), 2 * plane.step};
}

PairedPlane everyOtherRowPaired(const Plane& plane, unsigned first)
{
    return {plane.row(first), 4 * plane.step, 2 * plane.step};
}

/// The chroma planes follow the luma as half rows, so the second may start in the middle of a row.
struct PlanarChroma {
    PairedPlane u, v;

    PlanarChroma(const Image& yuv, int variant)
    {
        const int lumaRows = yuv.rows / 3 * 2;
        const size_t half = yuv.cols / 2;
        const PairedPlane first{yuv.row(lumaRows), yuv.step, half};
        const PairedPlane second{first.row(lumaRows / 2), yuv.step,
                                 lumaRows % 4 == 0 ? half : yuv.step - half};
        u = variant == kI420 ? first : second;
        v = variant == kI420 ? second : first;
    }
};

template <class Operation, class PlaneType, int Planes>
cudaError_t mapBlocks(const Operation& operation, const PlaneType (&planes)[Planes],
                      const Image& bgr, cudaStream_t stream)
{
    return launchMap(operation, planes, bgr.cols / 2, bgr.rows / 2, stream);
}

template <class Operation>
cudaError_t mapPairs(const Operation& operation, ColorLaunch launch)
{
    launch.dst.cols /= 2;
    return mapPixels(operation, launch);
}

} // namespace

cudaError_t launchFromYuv422(const ColorLaunch& launch)
{
    if (launch.dstChannels == 1)
        return mapPixels(LumaOf422{launch.variant == kUyvy}, launch);
    return visitColorChannels(launch.dstChannels, [&](auto out) {
        return mapPairs(FromYuv422<out()>{launch.rgb, static_cast<uint32_t>(launch.variant)},
                        launch);
    });
}

cudaError_t launchToYuv422(const ColorLaunch& launch)
{
    uint32_t order = 0;
    for (uint32_t i = 0; i < 4; ++i)
        order |= i << 4 * (launch.variant >> 4 * i & 3);
    return visitColorChannels(launch.srcChannels, [&](auto in) {
        return mapPairs(ToYuv422<in()>{launch.rgb, order}, launch);
    });
}

cudaError_t launchFromTwoPlanes(const ColorLaunch& launch, const Plane& chroma)
{
    const Plane planes[] = {everyOtherRow(launch.src, 0), everyOtherRow(launch.src, 1), chroma,
                            everyOtherRow(launch.dst, 0), everyOtherRow(launch.dst, 1)};
    return visitColorChannels(launch.dstChannels, [&](auto out) {
        return mapBlocks(FromInterleavedChroma<out()>{launch.rgb, launch.variant == kNv21}, planes,
                         launch.dst, launch.stream);
    });
}

cudaError_t launchFromYuv420(const ColorLaunch& launch)
{
    if (launch.dstChannels == 1)
        return mapPixels(CopyByte(), launch);
    if (launch.variant == kNv12 || launch.variant == kNv21)
        return launchFromTwoPlanes(launch, {launch.src.row(launch.dst.rows), launch.src.step});
    const PlanarChroma chroma(launch.src, launch.variant);
    const PairedPlane planes[] = {
        everyOtherRowPaired(launch.src, 0), everyOtherRowPaired(launch.src, 1), chroma.u, chroma.v,
        everyOtherRowPaired(launch.dst, 0), everyOtherRowPaired(launch.dst, 1)};
    return visitColorChannels(launch.dstChannels, [&](auto out) {
        return mapBlocks(FromPlanarChroma<out()>{launch.rgb}, planes, launch.dst, launch.stream);
    });
}

cudaError_t launchToYuv420(const ColorLaunch& launch)
{
    if (launch.variant == kNv12 || launch.variant == kNv21) {
        const Plane planes[] = {everyOtherRow(launch.src, 0),
                                everyOtherRow(launch.src, 1),
                                everyOtherRow(launch.dst, 0),
                                everyOtherRow(launch.dst, 1),
                                {launch.dst.row(launch.src.rows), launch.dst.step}};
        return visitColorChannels(launch.srcChannels, [&](auto in) {
            return mapBlocks(ToInterleavedChroma<in()>{{launch.rgb}, launch.variant == kNv21},
                             planes, launch.src, launch.stream);
        });
    }
    const PlanarChroma chroma(launch.dst, launch.variant);
    const PairedPlane planes[] = {everyOtherRowPaired(launch.src, 0),
                                  everyOtherRowPaired(launch.src, 1),
                                  everyOtherRowPaired(launch.dst, 0),
                                  everyOtherRowPaired(launch.dst, 1),
                                  chroma.u,
                                  chroma.v};
    return visitColorChannels(launch.srcChannels, [&](auto in) {
        return mapBlocks(ToPlanarChroma<in()>{launch.rgb}, planes, launch.src, launch.stream);
    });
}

} // namespace cv::warpcv::detail

// SPDX-License-Identifier: Apache-2.0
// What the colour conversions share: channel order, alpha, and the choice of a kernel.
//
// A conversion is a functor from one Triple to another, with blue first on the BGR side.
#pragma once

#include "color/kernels.hpp"
#include "device/elements.cuh"
#include "device/gray.cuh"
#include "runtime/launch_map.cuh"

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

/// A fourth channel is carried through.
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

namespace cv::warpcv::detail {

template <class Operation>
cudaError_t mapPixels(const Operation& operation, const ColorLaunch& launch)
{
    const device::Plane planes[] = {launch.src, launch.dst};
    return launchMap(operation, planes, launch.dst.cols, launch.dst.rows, launch.stream);
}

/// Calls `visit` with the constant 3 or 4.
template <class Visitor>
cudaError_t visitColorChannels(int channels, Visitor visit)
{
    return channels == 3 ? visit(std::integral_constant<int, 3>())
                         : visit(std::integral_constant<int, 4>());
}

/// Calls `visit` with an element of 8U, 16U or 32F.
template <class Visitor>
cudaError_t visitColorDepth(int depth, Visitor visit)
{
    if (depth == DEPTH_8U)
        return visit(uint8_t{});
    return depth == DEPTH_16U ? visit(uint16_t{}) : visit(float{});
}

/// Direction is FromBgr or ToBgr.
template <template <class, class, int, int> class Direction, class T, class Conversion>
cudaError_t convertPixels(const Conversion& conversion, const ColorLaunch& launch)
{
    return visitColorChannels(launch.srcChannels, [&](auto in) {
        return visitColorChannels(launch.dstChannels, [&](auto out) {
            using Operation = Direction<Conversion, T, decltype(in)::value, decltype(out)::value>;
            return mapPixels(Operation{conversion, launch.rgb}, launch);
        });
    });
}

} // namespace cv::warpcv::detail

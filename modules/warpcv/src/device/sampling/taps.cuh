// SPDX-License-Identifier: Apache-2.0
// The source positions and weights of cv::resize, rounded at the same points as on the CPU.
#pragma once

#include "device/core/portability.hpp"

namespace cv::warpcv::device {

/// The two source columns or rows of one output column or row. A lone tap has first == second.
struct alignas(16) Taps {
    int first;
    int second;
    float firstWeight;
    float secondWeight;
};

/// Where the centre of an output pixel lies in the source: the half-pixel convention.
__device__ __forceinline__ double centredPosition(int output, double scale)
{
    return __dadd_rn(__dmul_rn(output + 0.5, scale), -0.5);
}

__device__ __forceinline__ Taps loneTap(int index)
{
    return {index, index, 1.F, 0.F};
}

__device__ __forceinline__ Taps nearestTaps(int output, double scale, int length)
{
    return loneTap(min(__double2int_rd(__dmul_rn(output, scale)), length - 1));
}

/// At the image's edge both taps land on one pixel and keep their weights. That is the CPU's rule
/// for rows; for columns it uses loneTap() there, which can round differently.
__device__ __forceinline__ Taps linearTaps(int output, double scale, int length)
{
    const float position = __double2float_rn(centredPosition(output, scale));
    const float whole = floorf(position);
    const float fraction = position - whole;
    const int index = min(__float2int_rd(position), length - 1);
    // Skip a tap of weight 0. At an odd integer ratio, such as 1080 to 360, that is half of them.
    const int next = fraction == 0.F ? index : min(index + 1, length - 1);
    return {max(index, 0), max(next, 0), 1.F - fraction, fraction};
}

__device__ __forceinline__ Taps rowTaps(int output, double scale, int length, bool nearest)
{
    return nearest ? nearestTaps(output, scale, length) : linearTaps(output, scale, length);
}

__device__ __forceinline__ Taps columnTaps(int output, double scale, int length, bool nearest)
{
    const Taps taps = rowTaps(output, scale, length, nearest);
    return taps.first == taps.second ? loneTap(taps.first) : taps;
}

/// 8-bit images are resized with weights in 11-bit fixed point.
constexpr float kFixedPointOne = 2048.F;

__device__ __forceinline__ int fixedPointWeight(float weight)
{
    return __float2int_rn(weight * kFixedPointOne);
}

/// The horizontal pass keeps 15 bits of each row's weighted sum.
template <class Integer>
__device__ __forceinline__ Integer narrowRowSum(Integer sum)
{
    return sum >> 4;
}

/// The vertical pass of the 8-bit linear resize, from the narrowed sums of two rows.
template <class Integer, class Weight>
__device__ __forceinline__ auto blendRowSums(Integer top, Weight topWeight, Integer bottom,
                                             Weight bottomWeight)
{
    return ((top * topWeight >> 16) + (bottom * bottomWeight >> 16) + 2) >> 2;
}

/// At exactly half size cv::resize averages blocks of 2x2, and rounds ties up unless the image has
/// two channels. Adding this before rounding to nearest even does the same.
__device__ __forceinline__ float halfSizeTieBreak(bool halving, int channels)
{
    return halving && channels != 2 ? 0.125F : 0.F;
}

} // namespace cv::warpcv::device

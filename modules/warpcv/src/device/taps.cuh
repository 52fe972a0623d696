// SPDX-License-Identifier: Apache-2.0
// The source positions and weights of cv::resize, rounded at the same steps as on the CPU.
#pragma once

#include <cuda_runtime.h>

namespace cv::warpcv::device {

/// The two source columns, or rows, that make an output one. A lone tap has first == second.
struct alignas(16) Taps {
    int first;
    int second;
    float firstWeight;
    float secondWeight;
};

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
    const float position = __double2float_rn(__dadd_rn(__dmul_rn(output + 0.5, scale), -0.5));
    const float whole = floorf(position);
    const float fraction = position - whole;
    const int index = min(__float2int_rd(position), length - 1);
    // A tap of weight 0 is not read: at an odd whole ratio, such as 1080 to 360, that is half.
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

} // namespace cv::warpcv::device

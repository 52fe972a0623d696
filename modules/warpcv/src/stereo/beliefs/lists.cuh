// SPDX-License-Identifier: Apache-2.0
// What the kernels of belief propagation share. They add floats in the order that cv::cuda does,
// and spell out each rounding, so that they choose the same disparities.
#pragma once

#include "device/core/depths.cuh"
#include "stereo/beliefs/beliefs_args.hpp"

#include <cmath>

namespace cv::warpcv::device {

enum Direction { kUp, kDown, kLeft, kRight };

using Quad = Pack<float, kQuad>;
using DisparityQuad = Pack<uint16_t, kQuad>;

__device__ __forceinline__ int stepX(int direction)
{
    return (direction == kRight ? 1 : 0) - (direction == kLeft ? 1 : 0);
}

__device__ __forceinline__ int stepY(int direction)
{
    return (direction == kDown ? 1 : 0) - (direction == kUp ? 1 : 0);
}

/// Column `i` of those in row `y` that send in this pass.
__device__ __forceinline__ int sendingColumn(int i, int y, int pass)
{
    return 2 * i + (y + pass) % 2;
}

__device__ __forceinline__ Quad operator+(Quad a, const Quad& b)
{
#pragma unroll
    for (int i = 0; i < kQuad; ++i)
        a.elements[i] = __fadd_rn(a.elements[i], b.elements[i]);
    return a;
}

/// The value that a 16-bit integer would hold.
__device__ __forceinline__ float asShort(float value)
{
    return __fadd_rn(fminf(fmaxf(value, INT16_MIN), INT16_MAX), kSignedWholeFloats) -
           kSignedWholeFloats;
}

/// The weights of blue, green and red in a difference of colours.
constexpr float kBlueShare = 0.114F;
constexpr float kGreenShare = 0.587F;
constexpr float kRedShare = 0.299F;

__device__ __forceinline__ float differenceAt(const uint8_t* left, const uint8_t* right,
                                              int channel)
{
    return fabsf(__uint_as_float(kWholeFloatsBits | load<uint8_t>(left + channel)) -
                 __uint_as_float(kWholeFloatsBits | load<uint8_t>(right + channel)));
}

} // namespace cv::warpcv::device

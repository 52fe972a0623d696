// SPDX-License-Identifier: Apache-2.0
// What the flows' kernels share: access to planes and flows, and reading between pixels.
#pragma once

#include "device/core/array.cuh"
#include "device/core/borders.cuh"
#include "device/core/rounding.cuh"
#include "optflow/planes.hpp"
#include "runtime/launch_pixels.cuh"

namespace cv::warpcv::device {

using Motion = Array<float, 2>;

__device__ __forceinline__ float valueAt(const FloatPlanes& planes, int plane, int x, int y)
{
    return load<float>(planes.at(plane, planes.indexOf(x, y)));
}

__device__ __forceinline__ void setValue(const FloatPlanes& planes, int plane, int x, int y,
                                         float value)
{
    store(planes.at(plane, planes.indexOf(x, y)), value);
}

/// A caller's flow may be aligned only to its floats. A value that is not finite counts as 0.
__device__ __forceinline__ Motion guessAt(const FlowField& flow, int x, int y)
{
    const auto motion = loadAligned<Motion, sizeof(float)>(flow.row(y) + x * sizeof(Motion));
    constexpr float kFar = 1e9F;
    return fabsf(motion[0]) + fabsf(motion[1]) < kFar ? motion : Motion{};
}

__device__ __forceinline__ void setMotion(const FlowField& flow, int x, int y, const Motion& motion)
{
    storeAligned<Motion, sizeof(float)>(flow.row(y) + x * sizeof(Motion), motion);
}

/// A position along one axis. Far ones, and NaN, are brought near enough to stay exact.
struct Between {
    int whole;
    float fraction;

    __device__ explicit Between(float position)
    {
        constexpr float kLimit = 1 << 22;
        const float limited = fminf(fmaxf(position, -kLimit), kLimit);
        whole = __float2int_rd(limited);
        fraction = limited - floorf(limited);
    }
};

__device__ __forceinline__ float mixed(float a, float b, float share)
{
    return fmaf(b - a, share, a);
}

/// Interpolates linearly among the values of `read(x, y)`, with a replicated border.
template <class Read>
__device__ __forceinline__ float linearSample(int cols, int rows, float x, float y, Read read)
{
    const Between across(x);
    const Between down(y);
    const auto inRow = [&](int row) {
        row = Replicate()(row, rows);
        return mixed(read(Replicate()(across.whole, cols), row),
                     read(Replicate()(across.whole + 1, cols), row), across.fraction);
    };
    return mixed(inRow(down.whole), inRow(down.whole + 1), down.fraction);
}

/// The Catmull-Rom weights of the pixels from -1 to 2.
__device__ __forceinline__ Array<float, 4> catmullRom(float t)
{
    return {((1 - 0.5F * t) * t - 0.5F) * t, (1.5F * t - 2.5F) * t * t + 1,
            ((2 - 1.5F * t) * t + 0.5F) * t, (0.5F * t - 0.5F) * t * t};
}

} // namespace cv::warpcv::device

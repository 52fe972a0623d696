// SPDX-License-Identifier: Apache-2.0
// Integer arithmetic on the float pipes, which are twice as wide as the integer ones.
//
// The bits of an integer below 2^23, read as a float, are that integer times 2^-149. No float lies
// between two such values, so a multiply-add that rounds down is an exact multiply, shift and add.
// GPUs do it at full speed. The instructions are spelt out so that fast-math cannot flush to zero.
#pragma once

#include "device/core/portability.hpp"
#include "device/core/subnormal_scale.hpp"

namespace cv::warpcv::device {

/// floor(integer * factor) + addend
__device__ __forceinline__ float floorMultiplyAdd(float integer, float factor, float addend)
{
#ifdef __CUDA_ARCH__
    asm("fma.rm.f32 %0, %1, %2, %3;" : "=f"(addend) : "f"(integer), "f"(factor), "f"(addend));
    return addend;
#else
    return __fmaf_rd(integer, factor, addend);
#endif
}

__device__ __forceinline__ float exactMultiplyAdd(float a, float b, float addend)
{
#ifdef __CUDA_ARCH__
    asm("fma.rn.f32 %0, %1, %2, %3;" : "=f"(addend) : "f"(a), "f"(b), "f"(addend));
    return addend;
#else
    return __fmaf_rn(a, b, addend);
#endif
}

__device__ __forceinline__ float exactMultiply(float a, float b)
{
#ifdef __CUDA_ARCH__
    asm("mul.rn.f32 %0, %1, %2;" : "=f"(a) : "f"(a), "f"(b));
    return a;
#else
    return a * b;
#endif
}

/// integer * 2^-22 - subtrahend, rounded once. No float is large enough to undo all of 2^-149.
__device__ __forceinline__ float scaleAndSubtract(float integer, float subtrahend)
{
    return exactMultiplyAdd(integer, 0x1p127F, -subtrahend);
}

} // namespace cv::warpcv::device

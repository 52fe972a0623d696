// SPDX-License-Identifier: Apache-2.0
// Element types, and their conversions to and from float.
#pragma once

#include "opencv2/warpcv/types.hpp"

#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <cstdint>
#include <type_traits>

namespace cv::warpcv::device {

/// As a template argument: the depth is known only at run time.
constexpr int kAnyDepth = -1;

/// Lets one body serve both a specialised kernel, where the switch folds away, and a generic one.
template <int Depth>
__device__ __forceinline__ int knownDepth(int runTimeDepth)
{
    return Depth == kAnyDepth ? runTimeDepth : Depth;
}

/// Calls `visit` with a value of the C++ type that stores `depth`.
template <class Visitor>
__device__ __forceinline__ void visitDepth(int depth, Visitor visit)
{
    switch (depth) {
    case DEPTH_8U:
        return visit(uint8_t{});
    case DEPTH_8S:
        return visit(int8_t{});
    case DEPTH_16U:
        return visit(uint16_t{});
    case DEPTH_16F:
        return visit(__half{});
    case DEPTH_16BF:
        return visit(__nv_bfloat16{});
    default:
        return visit(float{});
    }
}

/// The largest value of an unsigned element.
template <class T>
constexpr int kHighest = (1 << 8 * sizeof(T)) - 1;

/// From here to twice this, floats are whole numbers and their low bits count them. Adding it
/// converts at several times the rate of the conversion instructions.
constexpr float kWholeFloats = 0x1p23F;
constexpr uint32_t kWholeFloatsBits = 0x4B000000;

/// The same, for values on either side of 0.
constexpr float kSignedWholeFloats = 1.5F * kWholeFloats;

/// For a value from 0 to 2^23.
__device__ __forceinline__ float wholeToFloat(uint32_t value)
{
    return __uint_as_float(kWholeFloatsBits | value) - kWholeFloats;
}

/// Within one unit in the last place, where both the value and the result are normal.
__device__ __forceinline__ float quickReciprocal(float value)
{
#ifdef __CUDA_ARCH__
    asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(value) : "f"(value));
    return value;
#else
    return 1.F / value;
#endif
}

/// 2 to that power, within two units in the last place. What would be subnormal is 0.
__device__ __forceinline__ float quickExp2(float power)
{
#ifdef __CUDA_ARCH__
    asm("ex2.approx.ftz.f32 %0, %1;" : "=f"(power) : "f"(power));
    return power;
#else
    return power < -126 ? 0 : exp2f(power);
#endif
}

/// Exactly 0 at 1, and minus infinity at 0.
__device__ __forceinline__ float quickLog2(float value)
{
#ifdef __CUDA_ARCH__
    asm("lg2.approx.ftz.f32 %0, %1;" : "=f"(value) : "f"(value));
    return value;
#else
    return log2f(value);
#endif
}

/// For a base that is 0, or positive and normal; good to about six digits.
__device__ __forceinline__ float quickPower(float base, float exponent)
{
    return quickExp2(quickLog2(base) * exponent);
}

/// Rounds to the nearest value, ties to even. Integers saturate, and NaN becomes 0.
template <class T>
__device__ __forceinline__ T roundTo(float value)
{
    if constexpr (std::is_same_v<T, __half>) {
        return __float2half_rn(value);
    } else if constexpr (std::is_same_v<T, __nv_bfloat16>) {
        return __float2bfloat16_rn(value);
    } else if constexpr (std::is_unsigned_v<T>) {
        const float inRange = fminf(fmaxf(value, 0.F), static_cast<float>(kHighest<T>));
        return static_cast<T>(__float_as_uint(__fadd_rn(inRange, kWholeFloats)));
    } else if constexpr (std::is_same_v<T, int32_t>) {
        return __float2int_rn(value);
    } else if constexpr (std::is_integral_v<T>) {
        constexpr int kLimit = 1 << (8 * sizeof(T) - 1);
        return static_cast<T>(min(max(__float2int_rn(value), -kLimit), kLimit - 1));
    } else {
        return value;
    }
}

template <class T>
__device__ __forceinline__ T saturateTo(int value)
{
    return static_cast<T>(max(min(value, kHighest<T>), 0));
}

/// The channels of one pixel on its way through a kernel.
template <int Channels>
struct Pixel {
    float channel[Channels];
};

} // namespace cv::warpcv::device

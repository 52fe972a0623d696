// SPDX-License-Identifier: Apache-2.0
// Rounding and saturation from float, and the GPU's fast approximate functions.
#pragma once

#include "device/core/portability.hpp"
#include "device/core/visit_depths.cuh"

namespace cv::warpcv::device {

/// The largest value of an unsigned element.
template <class T>
constexpr int kHighest = (1 << 8 * sizeof(T)) - 1;

/// Floats from 2^23 to 2^24 are integers, and their mantissa bits are the excess over 2^23. So
/// adding this constant converts, at several times the rate of the conversion instructions.
constexpr float kWholeFloats = 0x1p23F;
constexpr uint32_t kWholeFloatsBits = 0x4B000000;

/// The counterpart of kWholeFloats for values of either sign.
constexpr float kSignedWholeFloats = 1.5F * kWholeFloats;

/// Converts an integer in [0, 2^23) to float without a conversion instruction.
__device__ __forceinline__ float wholeToFloat(uint32_t value)
{
    return __uint_as_float(kWholeFloatsBits | value) - kWholeFloats;
}

/// 1 / value, within 1 ulp if both the value and the result are normal.
__device__ __forceinline__ float quickReciprocal(float value)
{
#ifdef __CUDA_ARCH__
    asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(value) : "f"(value));
    return value;
#else
    return 1.F / value;
#endif
}

/// The square root, within 2 ulp. A subnormal value counts as 0.
__device__ __forceinline__ float quickRoot(float value)
{
#ifdef __CUDA_ARCH__
    asm("sqrt.approx.ftz.f32 %0, %1;" : "=f"(value) : "f"(value));
    return value;
#else
    return sqrtf(value);
#endif
}

/// 2^power, within 2 ulp. Subnormal results are flushed to 0.
__device__ __forceinline__ float quickExp2(float power)
{
#ifdef __CUDA_ARCH__
    asm("ex2.approx.ftz.f32 %0, %1;" : "=f"(power) : "f"(power));
    return power;
#else
    return power < -126 ? 0 : exp2f(power);
#endif
}

/// An approximate log2(value) that is exactly 0 at 1, and minus infinity at 0.
__device__ __forceinline__ float quickLog2(float value)
{
#ifdef __CUDA_ARCH__
    asm("lg2.approx.ftz.f32 %0, %1;" : "=f"(value) : "f"(value));
    return value;
#else
    return log2f(value);
#endif
}

/// base^exponent, to about six digits. The base must be 0, or positive and normal.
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

/// The channels of one pixel, as floats.
template <int Channels>
struct Pixel {
    float channel[Channels];
};

} // namespace cv::warpcv::device

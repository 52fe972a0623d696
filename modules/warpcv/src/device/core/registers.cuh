// SPDX-License-Identifier: Apache-2.0
// Control over code generation where the compiler's choice was measured to be slower.
#pragma once

#include "device/core/portability.hpp"

namespace cv::warpcv::device {

/// An optimisation barrier: the value is computed once, here. Otherwise the compiler recomputes
/// addresses and selectors in every iteration of a loop, after the wait for earlier kernels.
template <class T>
__device__ __forceinline__ T pinned(T value)
{
#ifdef __CUDA_ARCH__
    if constexpr (sizeof(T) == 8)
        asm volatile("" : "+l"(value));
    else
        asm volatile("" : "+r"(value));
#endif
    return value;
}

/// Narrows a value that is known to fit an unsigned T, without masking off the upper bits.
template <class T>
__device__ __forceinline__ T knownToFit(uint32_t value)
{
#ifdef __CUDA_ARCH__
    __builtin_assume(value >> 8 * sizeof(T) == 0);
#endif
    return static_cast<T>(value);
}

/// __byte_perm for a selector whose digits are known to be below 8, which saves masking it.
__device__ __forceinline__ uint32_t permuteBytes(uint32_t low, uint32_t high, uint32_t selector)
{
#ifdef __CUDA_ARCH__
    uint32_t bytes = 0;
    asm("prmt.b32 %0, %1, %2, %3;" : "=r"(bytes) : "r"(low), "r"(high), "r"(selector));
    return bytes;
#else
    return __byte_perm(low, high, selector);
#endif
}

/// __vsadu4 plus `sum`, in one instruction.
__device__ __forceinline__ uint32_t addDifferences(uint32_t a, uint32_t b, uint32_t sum)
{
#ifdef __CUDA_ARCH__
    asm("vabsdiff4.u32.u32.u32.add %0, %1, %2, %0;" : "+r"(sum) : "r"(a), "r"(b));
    return sum;
#else
    return __dp4a(__vabsdiffu4(a, b), 0x01010101U, sum);
#endif
}

} // namespace cv::warpcv::device

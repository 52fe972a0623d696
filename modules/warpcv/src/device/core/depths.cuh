// SPDX-License-Identifier: Apache-2.0
// The element types of an OpenCV matrix, and conversions to and from the types that kernels compute
// in.
#pragma once

#include "device/core/array.cuh"
#include "device/core/operands.hpp"
#include "device/core/rounding.cuh"

namespace cv::warpcv::device {

/// As a compute type, this means four bytes at a time, packed as they are in memory.
using FourBytes = uint32_t;

/// The element type of a generic kernel: any depth no wider than `Widest`, chosen at run time.
template <class Widest>
struct AnyElement {
    Widest storage;
};

template <class T>
inline constexpr bool kIsAnyElement = false;

template <class Widest>
inline constexpr bool kIsAnyElement<AnyElement<Widest>> = true;

/// Calls `visit` with a value of T, or for AnyElement, of the type that stores `depth`.
template <class T, class Visitor>
__device__ __forceinline__ void visitElement(int depth, Visitor visit)
{
    if constexpr (kIsAnyElement<T>) {
        if constexpr (sizeof(T) == sizeof(double)) {
            if (depth == kDepth64F)
                return visit(double{});
        }
        visitDepths<uint8_t, int8_t, uint16_t, int16_t, int32_t, __half, float>(depth, visit);
    } else {
        visit(T{});
    }
}

/// Calls `visit` with a Word of the element's size, for code that only moves elements.
template <class T, class Visitor>
__device__ __forceinline__ void visitUnit(int depth, Visitor visit)
{
    if constexpr (kIsAnyElement<T>) {
        if (sizeShift(depth) == 0)
            return visit(Word<1>{});
        if (sizeShift(depth) == 1)
            return visit(Word<2>{});
        if (sizeof(T) > 4 && sizeShift(depth) == 2)
            return visit(Word<4>{});
    }
    visit(Word<sizeof(T)>{});
}

template <class Number, class T>
__device__ __forceinline__ Number toNumber(T element)
{
    if constexpr (std::is_same_v<T, __half>)
        return __half2float(element);
    else if constexpr (std::is_unsigned_v<T> && std::is_same_v<Number, float>)
        return wholeToFloat(element);
    else
        return static_cast<Number>(element);
}

/// Rounds and saturates a float or double as roundTo does. An integer just keeps its low bits.
template <class T, class Number>
__device__ __forceinline__ T toElement(Number value)
{
    if constexpr (std::is_same_v<Number, float>) {
        return roundTo<T>(value);
    } else if constexpr (std::is_integral_v<Number> || std::is_floating_point_v<T>) {
        return static_cast<T>(value);
    } else if constexpr (std::is_same_v<T, __half>) {
        return __double2half(value);
    } else {
        const int whole = std::isnan(value) ? 0 : __double2int_rn(value);
        if constexpr (sizeof(T) == sizeof(int))
            return whole;
        else if constexpr (std::is_unsigned_v<T>)
            return saturateTo<T>(whole);
        else
            return static_cast<T>(min(max(whole, -kHighest<T> / 2 - 1), kHighest<T> / 2));
    }
}

/// Element `i` of the Ts that are packed in `words`, converted to Number.
template <class Number, class T, int Count>
__device__ __forceinline__ Number numberAt(const Array<uint32_t, Count>& words, int i)
{
    // This is one byte permutation, where the compiler would shift, mask and merge.
    if constexpr (std::is_same_v<T, uint8_t> && std::is_same_v<Number, float>)
        return __uint_as_float(__byte_perm(words[i / 4], kWholeFloatsBits, 0x7440 + i % 4)) -
               kWholeFloats;
    else if constexpr (std::is_same_v<T, uint8_t>)
        return static_cast<Number>(__byte_perm(words[i / 4], 0, 0x4440 + i % 4));
    else
        return toNumber<Number>(sameBits<Array<T, 4 * Count / sizeof(T)>>(words)[i]);
}

/// Shifts `earlier` left by two bytes, and fills those with `high` and `low`, rounded as by
/// roundTo. From sm_86 that is one instruction.
__device__ __forceinline__ uint32_t packBytes(uint32_t earlier, float high, float low)
{
#ifdef __CUDA_ARCH__
    asm("cvt.pack.sat.u8.s32.b32 %0, %1, %2, %0;"
        : "+r"(earlier)
        : "r"(__float2int_rn(high)), "r"(__float2int_rn(low)));
    return earlier;
#else
    return earlier << 16 | roundTo<uint8_t>(high) << 8 | roundTo<uint8_t>(low);
#endif
}

/// Converts the numbers to elements of type T, and packs them at the start of `words`.
template <class T, class Number, int Length, int Count>
__device__ __forceinline__ void packElements(const Array<Number, Length>& numbers,
                                             Array<uint32_t, Count>& words)
{
    if constexpr (std::is_same_v<T, uint8_t> && std::is_same_v<Number, float>) {
#pragma unroll
        for (int i = 0; i < Length; i += 4)
            words[i / 4] =
                packBytes(packBytes(0, numbers[i + 3], numbers[i + 2]), numbers[i + 1], numbers[i]);
    } else {
        Array<T, Length> elements;
#pragma unroll
        for (int i = 0; i < Length; ++i)
            elements[i] = toElement<T>(numbers[i]);
        memcpy(&words, &elements, sizeof elements);
    }
}

/// Rounds `value` to the depth of `out`, and stores it as element `x` of row `y`.
__device__ inline void storeElement(const Elements& out, int x, unsigned y, double value)
{
    visitElement<AnyElement<double>>(out.depth, [&](auto element) {
        store(out.row(y) + x * sizeof element, toElement<decltype(element)>(value));
    });
}

/// Minimum and Maximum return the other operand if one is NaN.
struct Minimum {
    __device__ int operator()(int a, int b) const { return min(a, b); }
    __device__ float operator()(float a, float b) const { return fminf(a, b); }
    __device__ double operator()(double a, double b) const { return fmin(a, b); }
};

struct Maximum {
    __device__ int operator()(int a, int b) const { return max(a, b); }
    __device__ float operator()(float a, float b) const { return fmaxf(a, b); }
    __device__ double operator()(double a, double b) const { return fmax(a, b); }
};

} // namespace cv::warpcv::device

// SPDX-License-Identifier: Apache-2.0
// The element types of an OpenCV matrix, and their conversions to and from what kernels compute in.
#pragma once

#include "device/array.cuh"
#include "device/elements.cuh"
#include "device/operands.hpp"

#include <cmath>

namespace cv::warpcv::device {

/// In place of an element type: any depth that is no wider than `Widest`, known only at run time.
template <class Widest>
struct AnyElement {
    Widest room;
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
        switch (depth) {
        case DEPTH_8U:
            return visit(uint8_t{});
        case DEPTH_8S:
            return visit(int8_t{});
        case DEPTH_16U:
            return visit(uint16_t{});
        case kDepth16S:
            return visit(int16_t{});
        case kDepth32S:
            return visit(int32_t{});
        case DEPTH_16F:
            return visit(__half{});
        default:
            return visit(float{});
        }
    } else {
        visit(T{});
    }
}

/// The same with a Word of the element's size, for moving it.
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

/// Rounds and saturates as roundTo does. An integer keeps its low bits.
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

/// Element `i` of those in `words`.
template <class Number, class T, int Count>
__device__ __forceinline__ Number numberAt(const Array<uint32_t, Count>& words, int i)
{
    // One permutation, where the compiler would shift, mask and merge.
    if constexpr (std::is_same_v<T, uint8_t> && std::is_same_v<Number, float>)
        return __uint_as_float(__byte_perm(words[i / 4], kWholeFloatsBits, 0x7440 + i % 4)) -
               kWholeFloats;
    else if constexpr (std::is_same_v<T, uint8_t>)
        return static_cast<Number>(__byte_perm(words[i / 4], 0, 0x4440 + i % 4));
    else
        return toNumber<Number>(sameBits<Array<T, 4 * Count / sizeof(T)>>(words)[i]);
}

/// Shifts `earlier` up by two bytes, and puts the two numbers below it, as roundTo would make them.
/// From sm_86 that is one instruction.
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

/// Puts the numbers at the start of `words`, as elements of type T.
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

/// Element `x` of row `y`.
__device__ inline void storeElement(const Elements& out, int x, unsigned y, double value)
{
    visitElement<AnyElement<double>>(out.depth, [&](auto element) {
        store(out.row(y) + x * sizeof element, toElement<decltype(element)>(value));
    });
}

/// The lesser and the greater, where a NaN loses.
struct Least {
    __device__ int operator()(int a, int b) const { return min(a, b); }
    __device__ float operator()(float a, float b) const { return fminf(a, b); }
    __device__ double operator()(double a, double b) const { return fmin(a, b); }
};

struct Greatest {
    __device__ int operator()(int a, int b) const { return max(a, b); }
    __device__ float operator()(float a, float b) const { return fmaxf(a, b); }
    __device__ double operator()(double a, double b) const { return fmax(a, b); }
};

} // namespace cv::warpcv::device

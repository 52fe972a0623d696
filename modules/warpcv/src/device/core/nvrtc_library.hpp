// SPDX-License-Identifier: Apache-2.0
// What device code needs of the standard library and of CUDA's half-precision headers, for NVRTC.
// The toolkit's own versions may not be installed where a program runs, and are slow to parse.
#pragma once

#ifdef __CUDACC_RTC__

#define INT_MAX 2147483647
#define INT_MIN (-INT_MAX - 1)
#define UINT32_MAX 4294967295U
#define FLT_EPSILON 0x1p-23F
#define DBL_EPSILON 0x1p-52
#define NAN __int_as_float(0x7FC00000)

using int8_t = signed char;
using int16_t = short;
using int32_t = int;
using int64_t = long;
using uint8_t = unsigned char;
using uint16_t = unsigned short;
using uint32_t = unsigned;
using uint64_t = unsigned long;
using uintptr_t = unsigned long;

struct __half {
    uint16_t bits;

    operator float() const
    {
        float value;
        asm("cvt.f32.f16 %0, %1;" : "=f"(value) : "h"(bits));
        return value;
    }
};

inline float __half2float(__half half)
{
    return half;
}

inline __half __float2half_rn(float value)
{
    __half half;
    asm("cvt.rn.f16.f32 %0, %1;" : "=h"(half.bits) : "f"(value));
    return half;
}

inline __half __double2half(double value)
{
    __half half;
    asm("cvt.rn.f16.f64 %0, %1;" : "=h"(half.bits) : "d"(value));
    return half;
}

// No fused call has this depth, so it needs only a name.
struct __nv_bfloat16 {};
__nv_bfloat16 __float2bfloat16_rn(float value);

namespace cv::warpcv::device::std {

using ::exp, ::exp2, ::fabs, ::fma, ::isnan, ::log, ::log2, ::pow, ::signbit, ::sqrt, ::trunc;

template <class A, class B>
inline constexpr bool is_same_v = false;
template <class T>
inline constexpr bool is_same_v<T, T> = true;

template <class T, class... Choices>
inline constexpr bool kIsAmong = (is_same_v<T, Choices> || ...);

template <class T>
inline constexpr bool is_unsigned_v = kIsAmong<T, uint8_t, uint16_t, uint32_t, uint64_t>;
template <class T>
inline constexpr bool is_integral_v =
    is_unsigned_v<T> || kIsAmong<T, int8_t, int16_t, int32_t, int64_t>;
template <class T>
inline constexpr bool is_floating_point_v = kIsAmong<T, float, double>;
template <class T>
inline constexpr bool is_const_v = is_same_v<T, const T>;

template <class T>
inline constexpr size_t extent_v = 0;
template <class T, size_t Count>
inline constexpr size_t extent_v<T[Count]> = Count;

template <class T>
struct Identity {
    using Type = T;
};

template <bool Condition, class Then, class Else>
struct Choice : Identity<Then> {
};
template <class Then, class Else>
struct Choice<false, Then, Else> : Identity<Else> {
};
template <bool Condition, class Then, class Else>
using conditional_t = typename Choice<Condition, Then, Else>::Type;

template <class T>
struct Referent : Identity<T> {
};
template <class T>
struct Referent<T&> : Identity<T> {
};
template <class T>
using remove_reference_t = typename Referent<T>::Type;

template <class T>
struct Mutable : Identity<T> {
};
template <class T>
struct Mutable<const T> : Identity<T> {
};
template <class T>
using decay_t = typename Mutable<remove_reference_t<T>>::Type;

template <class...>
using void_t = void;

template <class T>
T&& declval();

template <size_t... Index>
struct index_sequence {
};

template <size_t Count, size_t... Index>
struct Indices : Indices<Count - 1, Count - 1, Index...> {
};
template <size_t... Index>
struct Indices<0, Index...> : Identity<index_sequence<Index...>> {
};
template <class... Types>
using index_sequence_for = typename Indices<sizeof...(Types)>::Type;

} // namespace cv::warpcv::device::std

#endif

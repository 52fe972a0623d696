// SPDX-License-Identifier: Apache-2.0
// Host implementations of the CUDA intrinsics that kernels use.
#pragma once

#include "emulator/grid.hpp"

#include <algorithm>
#include <climits>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <utility>

using std::max;
using std::min;

namespace emulator {

/// The low bytes of `from`, padded with zeros.
template <class To, class From>
To sameBits(From from)
{
    To to{};
    std::memcpy(&to, &from, std::min(sizeof to, sizeof from));
    return to;
}

/// The GPU's conversions saturate, and turn NaN into 0.
inline int toInt(double whole)
{
    return std::isnan(whole) ? 0 : static_cast<int>(std::clamp<double>(whole, INT_MIN, INT_MAX));
}

template <class Operation>
uint32_t eachByte(uint32_t a, uint32_t b, Operation operation)
{
    uint32_t result = 0;
    for (int shift = 0; shift < 32; shift += 8)
        result |= static_cast<uint32_t>(operation(a >> shift & 255, b >> shift & 255)) << shift;
    return result;
}

template <class T>
T shuffle(unsigned mask, T value, unsigned sourceLane)
{
    const unsigned lane = sourceLane < kWarpLanes ? sourceLane : laneIndex();
    return sameBits<T>(exchangeInWarp(mask, sameBits<uint64_t>(value), lane));
}

} // namespace emulator

// Arithmetic. The host compiler runs with FMA contraction off, so each operation rounds once.

inline float __fadd_rn(float a, float b)
{
    return a + b;
}

inline float __fmul_rn(float a, float b)
{
    return a * b;
}

inline float __fdiv_rn(float a, float b)
{
    return a / b;
}

inline double __dadd_rn(double a, double b)
{
    return a + b;
}

inline double __dmul_rn(double a, double b)
{
    return a * b;
}

inline float __fmaf_rn(float a, float b, float c)
{
    return std::fma(a, b, c);
}

inline float __fmaf_rd(float a, float b, float c)
{
    // The product is exact in double, and Knuth's two-sum recovers what the addition loses.
    const double product = static_cast<double>(a) * b;
    const double sum = product + c;
    const double addend = sum - product;
    const double lost = (product - (sum - addend)) + (c - addend);
    const auto nearest = static_cast<float>(sum);
    const bool roundedUp = nearest > sum || (nearest == sum && lost < 0);
    return roundedUp ? std::nextafter(nearest, -INFINITY) : nearest;
}

inline float __fadd_rd(float a, float b)
{
    return __fmaf_rd(a, 1.F, b);
}

inline unsigned __dp4a(unsigned a, unsigned b, unsigned sum)
{
    for (int shift = 0; shift < 32; shift += 8)
        sum += (a >> shift & 255) * (b >> shift & 255);
    return sum;
}

inline float __frcp_rn(float value)
{
    return 1.F / value;
}

inline float __saturatef(float value)
{
    return std::fmin(std::fmax(value, 0.F), 1.F);
}

// Macros, since only newer C libraries have functions of these names.
#define sinpi(x) std::sin(M_PI*(x))
#define cospi(x) std::cos(M_PI*(x))
#define sinpif(x) static_cast<float>(sinpi(x))
#define cospif(x) static_cast<float>(cospi(x))

// Conversions.

inline float __double2float_rn(double value)
{
    return static_cast<float>(value);
}

inline int __double2int_rd(double value)
{
    return emulator::toInt(std::floor(value));
}

inline int __double2int_rn(double value)
{
    return emulator::toInt(std::rint(value));
}

inline int __float2int_rz(float value)
{
    return emulator::toInt(std::trunc(value));
}

inline int __float2int_rd(float value)
{
    return emulator::toInt(std::floor(value));
}

inline int __float2int_rn(float value)
{
    return emulator::toInt(std::rint(value));
}

inline float __uint_as_float(uint32_t bits)
{
    return emulator::sameBits<float>(bits);
}

inline uint32_t __float_as_uint(float value)
{
    return emulator::sameBits<uint32_t>(value);
}

inline int __float_as_int(float value)
{
    return emulator::sameBits<int>(value);
}

// Bits and packed bytes.

inline int __clzll(long long value)
{
    return value == 0 ? 64 : __builtin_clzll(value);
}

inline int __clz(int value)
{
    return value == 0 ? 32 : __builtin_clz(value);
}

inline uint32_t __brev(uint32_t bits)
{
    uint32_t reversed = 0;
    for (int i = 0; i < 32; ++i)
        reversed |= (bits >> i & 1) << (31 - i);
    return reversed;
}

inline uint32_t __funnelshift_r(uint32_t low, uint32_t high, uint32_t shift)
{
    return (uint64_t{high} << 32 | low) >> shift % 32;
}

inline uint32_t __byte_perm(uint32_t low, uint32_t high, uint32_t selector)
{
    const uint64_t bytes = uint64_t{high} << 32 | low;
    uint32_t result = 0;
    for (int i = 0; i < 4; ++i)
        result |= (bytes >> 8 * (selector >> 4 * i & 7) & 0xFF) << 8 * i;
    return result;
}

inline uint32_t __dp2a_lo(uint32_t halves, uint32_t bytes, uint32_t sum)
{
    return sum + (halves & 0xFFFF) * (bytes & 0xFF) + (halves >> 16) * (bytes >> 8 & 0xFF);
}

inline uint32_t __dp2a_hi(uint32_t halves, uint32_t bytes, uint32_t sum)
{
    return __dp2a_lo(halves, bytes >> 16, sum);
}

inline int __dp2a_lo(int halves, int bytes, int sum)
{
    return sum + static_cast<int16_t>(halves) * static_cast<int8_t>(bytes) +
           (halves >> 16) * static_cast<int8_t>(bytes >> 8);
}

inline int __dp2a_hi(int halves, int bytes, int sum)
{
    return __dp2a_lo(halves, bytes >> 16, sum);
}

inline int __ffs(int bits)
{
    return __builtin_ffs(bits);
}

inline int __popc(uint32_t bits)
{
    return __builtin_popcount(bits);
}

inline int __popcll(uint64_t bits)
{
    return __builtin_popcountll(bits);
}

inline uint32_t __vaddus4(uint32_t a, uint32_t b)
{
    return emulator::eachByte(a, b, [](int x, int y) { return std::min(x + y, 255); });
}

inline uint32_t __vabsdiffu4(uint32_t a, uint32_t b)
{
    return emulator::eachByte(a, b, [](int x, int y) { return std::abs(x - y); });
}

inline uint32_t __vcmpgtu4(uint32_t a, uint32_t b)
{
    return emulator::eachByte(a, b, [](int x, int y) { return x > y ? 255 : 0; });
}

inline uint32_t __vminu2(uint32_t a, uint32_t b)
{
    return std::min(a & 0xFFFF0000, b & 0xFFFF0000) | std::min(a & 0xFFFF, b & 0xFFFF);
}

inline uint32_t __vmaxu2(uint32_t a, uint32_t b)
{
    return a ^ b ^ __vminu2(a, b);
}

// Cooperation between threads.

inline void __syncthreads(int site = __builtin_LINE())
{
    emulator::blockBarrier(site, false);
}

inline int __syncthreads_count(int predicate, int site = __builtin_LINE())
{
    return emulator::blockBarrier(site, predicate != 0);
}

inline int __syncthreads_and(int predicate, int site = __builtin_LINE())
{
    return emulator::blockBarrier(site, predicate == 0) == 0 ? 1 : 0;
}

inline void __syncwarp(unsigned mask = UINT_MAX)
{
    emulator::shuffle(mask, 0, 0);
}

template <class T>
T __shfl_sync(unsigned mask, T value, int lane)
{
    return emulator::shuffle(mask, value, lane % emulator::kWarpLanes);
}

template <class T>
T __shfl_down_sync(unsigned mask, T value, unsigned delta)
{
    return emulator::shuffle(mask, value, emulator::laneIndex() + delta);
}

template <class T>
T __shfl_up_sync(unsigned mask, T value, unsigned delta)
{
    return emulator::shuffle(mask, value, emulator::laneIndex() - delta);
}

template <class T>
T __shfl_xor_sync(unsigned mask, T value, int laneMask)
{
    return emulator::shuffle(mask, value, emulator::laneIndex() ^ laneMask);
}

inline unsigned __ballot_sync(unsigned mask, int predicate)
{
    return emulator::voteInWarp(mask, predicate != 0);
}

namespace emulator {

/// Threads never run at the same time, so a plain update is atomic.
template <class T, class Update>
T updateAtomically(T* address, Update update)
{
    checkWaitIfGlobal(address);
    return std::exchange(*address, update(*address));
}

} // namespace emulator

template <class T>
T atomicAdd(T* address, T value)
{
    return emulator::updateAtomically(address, [=](auto old) { return old + value; });
}

inline unsigned atomicMax(unsigned* address, unsigned value)
{
    return emulator::updateAtomically(address, [=](auto old) { return std::max(old, value); });
}

template <class T>
T atomicMin(T* address, std::common_type_t<T> value)
{
    return emulator::updateAtomically(address, [=](auto old) { return std::min(old, value); });
}

inline void __threadfence() {}

inline unsigned atomicCAS(unsigned* address, unsigned expected, unsigned value)
{
    return emulator::updateAtomically(address,
                                      [=](auto old) { return old == expected ? value : old; });
}

inline unsigned atomicInc(unsigned* address, unsigned highest)
{
    return emulator::updateAtomically(address,
                                      [=](auto old) { return old >= highest ? 0 : old + 1; });
}

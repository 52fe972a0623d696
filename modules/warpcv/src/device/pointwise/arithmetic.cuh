// SPDX-License-Identifier: Apache-2.0
// Functors for sums, products, quotients and shifts.
#pragma once

#include "device/core/depths.cuh"
#include "device/pointwise/division.hpp"

namespace cv::warpcv::device {

template <class T>
struct ScaledSum {
    using Number = T;
    T alpha;

    __device__ T operator()(T a, T b) const { return std::fma(alpha, a, b); }
};

template <class T>
struct AddWeighted {
    using Number = T;
    T alpha, beta, gamma;

    __device__ T operator()(T a, T b) const { return std::fma(alpha, a, beta * b) + gamma; }
};

template <class T>
struct Normalize {
    using Number = T;
    const uint8_t* coefficients;

    __device__ T operator()(T a, T /*unused*/) const
    {
        const auto by = load<Coefficients<T>>(coefficients + kCoefficientsOffset<T>);
        return std::fma(by.scale, a, by.shift);
    }
};

template <class T>
struct Product {
    using Number = T;
    T scale;

    __device__ T operator()(T a, T b) const { return scale * a * b; }
};

/// Returns 0 for a divisor of 0. The division itself never sees a 0 on either side, which would
/// send the whole warp down its slow path.
template <class T>
__device__ T quotientOrZero(T dividend, T divisor)
{
    const T quotient = (dividend == 0 ? 1 : dividend) / (divisor == 0 ? 1 : divisor);
    // One over the divisor has the sign that a zero needs, and is NaN if the divisor is.
    const T signedZero = dividend * (quotient > 1 ? 1 : quotient < -1 ? -1 : quotient);
    return divisor == 0 ? 0 : dividend == 0 ? signedZero : quotient;
}

/// quotientOrZero for operands that are 0, or within a factor of 2^50 of 1. These are the steps of
/// the GPU's own division, without its test for other operands, which is a branch for each element.
__device__ __forceinline__ float moderateQuotientOrZero(float dividend, float divisor)
{
#ifdef __CUDA_ARCH__
    const float guess = quickReciprocal(divisor);
    const float inverse = fmaf(guess, fmaf(-divisor, guess, 1.F), guess);
    const float rough = __fmul_rn(dividend, inverse);
    return divisor == 0 ? 0 : fmaf(fmaf(-divisor, rough, dividend), inverse, rough);
#else
    return quotientOrZero(dividend, divisor);
#endif
}

/// If Moderate, the operands must suit moderateQuotientOrZero, and the result must be an integer.
template <class T, bool Moderate = false>
struct Quotient {
    using Number = T;
    T scale;
    Division division;

    __device__ T operator()(T a, T b) const
    {
        const bool reversed = division == Division::OfTheConstant;
        const T dividend = reversed ? b : scale * a;
        const T divisor = reversed ? a : b;
        T quotient = 0;
        if constexpr (Moderate)
            quotient = moderateQuotientOrZero(dividend, divisor);
        else
            quotient = quotientOrZero(dividend, divisor);
        return division == Division::Truncated ? std::trunc(quotient) : quotient;
    }
};

template <class T>
struct PixelProduct {
    float scale;
    bool divides;

    __device__ void operator()(const Array<T, 4>& in, const Array<float, 1>& by,
                               Array<T, 4>& out) const
    {
        const float factor = divides ? quotientOrZero(scale, by[0]) : scale * by[0];
#pragma unroll
        for (int c = 0; c < 4; ++c)
            out[c] = roundTo<T>(toNumber<float>(in[c]) * factor);
    }
};

struct ShiftLeft {
    using Number = int;

    __device__ int operator()(int a, int bits) const
    {
        return static_cast<int>(uint64_t{static_cast<uint32_t>(a)} << bits);
    }
};

struct ShiftRight {
    using Number = int;
    __device__ int operator()(int a, int bits) const { return a >> min(bits, 31); }
};

} // namespace cv::warpcv::device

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

template <class T>
struct Quotient {
    using Number = T;
    T scale;
    Division division;

    __device__ T operator()(T a, T b) const
    {
        const bool reversed = division == Division::OfTheConstant;
        const T quotient = quotientOrZero(reversed ? b : scale * a, reversed ? a : b);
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

// SPDX-License-Identifier: Apache-2.0
// Element-wise functors for roots, exponentials, logarithms and powers.
#pragma once

#include "device/core/portability.hpp"

namespace cv::warpcv::device {

/// As in cv::cuda, a root or a logarithm is truncated for an integer image.
template <class T>
struct Truncating {
    using Number = T;
    bool truncates;

    __device__ T finish(T value) const { return truncates ? std::trunc(value) : value; }
};

template <class T>
struct Root : Truncating<T> {
    __device__ T operator()(T a, T /*unused*/) const { return this->finish(std::sqrt(a)); }
};

template <class T>
struct Logarithm : Truncating<T> {
    static constexpr bool kUsesMathLibrary = true;

    __device__ T operator()(T a, T /*unused*/) const { return this->finish(std::log(a)); }
};

template <class T>
struct Exponential {
    static constexpr bool kUsesMathLibrary = true;
    using Number = T;
    __device__ T operator()(T a, T /*unused*/) const { return std::exp(a); }
};

/// As in cv::cuda, this uses the base's absolute value, and keeps its sign under an odd power.
template <class T>
struct Power {
    static constexpr bool kUsesMathLibrary = true;
    using Number = T;
    T power;
    T signOfNegatives;

    __device__ T operator()(T a, T /*unused*/) const
    {
        // powf would take 1.5 times as long as the memory traffic, only to improve the last bits.
        const T magnitude = std::is_same_v<T, float> ? std::exp2(power * std::log2(std::fabs(a)))
                                                     : std::pow(std::fabs(a), power);
        return a < 0 ? signOfNegatives * magnitude : magnitude;
    }
};

/// Exponentiation by squaring, which is exact whenever the result is representable.
template <class T>
struct WholePower {
    static constexpr int kBits = 4;
    using Number = T;
    int power;

    __device__ T operator()(T a, T /*unused*/) const
    {
        T result = 1;
#pragma unroll
        for (int bit = 0; bit < kBits; ++bit, a *= a)
            result = (power >> bit & 1) != 0 ? result * a : result;
        return result;
    }
};

} // namespace cv::warpcv::device

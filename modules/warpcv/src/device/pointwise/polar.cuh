// SPDX-License-Identifier: Apache-2.0
// Functors between Cartesian and polar coordinates, each of which may be planar or interleaved.
#pragma once

#include "device/core/array.cuh"

namespace cv::warpcv::device {

constexpr double kPi = 3.14159265358979323846;

template <class T>
using One = Array<T, 1>;

template <class T>
using Two = Array<T, 2>;

template <class T>
struct SquaredMagnitude {
    __device__ One<T> of(T x, T y) const { return {std::fma(x, x, y * y)}; }
};

template <class T>
struct Magnitude {
    __device__ One<T> of(T x, T y) const { return {std::sqrt(SquaredMagnitude<T>().of(x, y)[0])}; }
};

__device__ inline double angleOf(double x, double y)
{
    return atan2(y, x);
}

/// atan2(y, x) within 2 ulp, in half the instructions of atan2f.
__device__ inline float angleOf(float x, float y)
{
    // A minimax fit of (atan(t) / t - 1) / t^2 on [0, 1], as a polynomial in t^2.
    constexpr float kFit[] = {0.00292068603F, -0.0163679048F, 0.0432118252F, -0.0755221173F,
                              0.106660038F,   -0.142110556F,  0.199937731F,  -0.333331525F};
    const bool steep = fabsf(y) > fabsf(x);
    const float shorter = fabsf(steep ? x : y);
    const float longer = fabsf(steep ? y : x);
    // Equal sides avoid the division, because they may be two zeros or two infinities.
    const float diagonal = longer == 0 ? 0.F : 1.F;
    const float tangent = shorter == longer ? diagonal : shorter / longer;
    const float square = tangent * tangent;
    float series = 0;
#pragma unroll
    for (const float coefficient : kFit)
        series = fmaf(series, square, coefficient);
    float angle = fmaf(series * square, tangent, tangent);
    angle = steep ? static_cast<float>(kPi / 2) - angle : angle;
    return copysignf(std::signbit(x) ? static_cast<float>(kPi) - angle : angle, y);
}

template <class T>
struct Phase {
    static constexpr bool kUsesMathLibrary = std::is_same_v<T, double>;
    T unitsPerRadian;

    __device__ One<T> of(T x, T y) const
    {
        const T angle = angleOf(x, y);
        return {(angle < 0 ? angle + static_cast<T>(2 * kPi) : angle) * unitsPerRadian};
    }
};

template <class T>
struct ToPolar {
    static constexpr bool kUsesMathLibrary = Phase<T>::kUsesMathLibrary;
    Phase<T> phase;
    __device__ Two<T> of(T x, T y) const { return {Magnitude<T>().of(x, y)[0], phase.of(x, y)[0]}; }
};

template <class T>
struct ToCartesian {
    static constexpr bool kUsesMathLibrary = true;
    T radiansPerUnit;
    bool ofUnitLength; ///< If true, `magnitude` is ignored and taken as 1.

    __device__ Two<T> of(T magnitude, T angle) const
    {
        T sine = 0;
        T cosine = 0;
        if constexpr (std::is_same_v<T, float>)
            sincosf(angle * radiansPerUnit, &sine, &cosine);
        else
            sincos(angle * radiansPerUnit, &sine, &cosine);
        const T length = ofUnitLength ? 1 : magnitude;
        return {length * cosine, length * sine};
    }
};

// These adapt a function to planar or interleaved images. Out is its result type: One or Two.

template <class Function, class T, class Out>
struct PlanesToPlane : Function {
    __device__ void operator()(const One<T>& a, const One<T>& b, Out& out) const
    {
        out = this->of(a[0], b[0]);
    }
};

template <class Function, class T, class Out>
struct PairsToPlane : Function {
    __device__ void operator()(const Two<T>& in, Out& out) const { out = this->of(in[0], in[1]); }
};

template <class Function, class T>
struct PlanesToPlanes : Function {
    __device__ void operator()(const One<T>& a, const One<T>& b, One<T>& first,
                               One<T>& second) const
    {
        const Two<T> both = this->of(a[0], b[0]);
        first[0] = both[0];
        second[0] = both[1];
    }
};

template <class Function, class T>
struct PairsToPlanes : Function {
    __device__ void operator()(const Two<T>& in, One<T>& first, One<T>& second) const
    {
        PlanesToPlanes<Function, T>{*this}({in[0]}, {in[1]}, first, second);
    }
};

} // namespace cv::warpcv::device

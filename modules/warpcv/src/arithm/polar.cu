// SPDX-License-Identifier: Apache-2.0
// Conversions between Cartesian and polar coordinates, each of which may be planar or interleaved.
#include "arithm/kernels.hpp"
#include "runtime/launch_map.cuh"

#include <cmath>

namespace cv::warpcv::detail {
namespace {

using device::Array;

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

__device__ double angleOf(double x, double y)
{
    return atan2(y, x);
}

/// Within two units in the last place, in half the instructions of atan2f.
__device__ float angleOf(float x, float y)
{
    // A minimax fit of (atan(t) / t - 1) / t^2 on [0, 1], as a polynomial in t^2.
    constexpr float kFit[] = {0.00292068603F, -0.0163679048F, 0.0432118252F, -0.0755221173F,
                              0.106660038F,   -0.142110556F,  0.199937731F,  -0.333331525F};
    const bool steep = fabsf(y) > fabsf(x);
    const float shorter = fabsf(steep ? x : y);
    const float longer = fabsf(steep ? y : x);
    // Equal sides include two zeros and two infinities.
    const float diagonal = longer == 0 ? 0.F : 1.F;
    const float tangent = shorter == longer ? diagonal : shorter / longer;
    const float square = tangent * tangent;
    float series = 0;
#pragma unroll
    for (const float coefficient : kFit)
        series = fmaf(series, square, coefficient);
    float angle = fmaf(series * square, tangent, tangent);
    angle = steep ? static_cast<float>(M_PI / 2) - angle : angle;
    return copysignf(std::signbit(x) ? static_cast<float>(M_PI) - angle : angle, y);
}

template <class T>
struct Phase {
    T unitsPerRadian;

    __device__ One<T> of(T x, T y) const
    {
        const T angle = angleOf(x, y);
        return {(angle < 0 ? angle + static_cast<T>(2 * M_PI) : angle) * unitsPerRadian};
    }
};

template <class T>
struct ToPolar {
    Phase<T> phase;
    __device__ Two<T> of(T x, T y) const { return {Magnitude<T>().of(x, y)[0], phase.of(x, y)[0]}; }
};

template <class T>
struct ToCartesian {
    T radiansPerUnit;
    bool ofUnitLength; ///< Then `magnitude` is a stand-in.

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

// The layouts. Out is what the function gives: One or Two.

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

template <class Operation, class... Planes>
cudaError_t run(const PolarLaunch& launch, const Operation& operation, const Planes&... each)
{
    const device::Plane planes[] = {each...};
    return launchMap(operation, planes, launch.count, launch.rows, launch.stream);
}

template <template <class> class Function, class T>
cudaError_t intoOnePlane(const PolarLaunch& launch, const Function<T>& function)
{
    using Out = decltype(function.of(0, 0));
    const Pairs& in = launch.in;
    if (in.interleaved)
        return run(launch, PairsToPlane<Function<T>, T, Out>{function}, in.first, launch.out.first);
    return run(launch, PlanesToPlane<Function<T>, T, Out>{function}, in.first, in.second,
               launch.out.first);
}

template <class Visitor>
cudaError_t visitFloat(const PolarLaunch& launch, Visitor visit)
{
    return launch.depth == DEPTH_32F ? visit(float{}) : visit(double{});
}

template <class T>
Phase<T> phaseFor(const PolarLaunch& launch, T /*type*/)
{
    return {static_cast<T>(launch.degrees ? 180 / M_PI : 1)};
}

} // namespace

cudaError_t launchMagnitude(const PolarLaunch& launch)
{
    return visitFloat(launch,
                      [&](auto type) { return intoOnePlane(launch, Magnitude<decltype(type)>()); });
}

cudaError_t launchSquaredMagnitude(const PolarLaunch& launch)
{
    return visitFloat(launch, [&](auto type) {
        return intoOnePlane(launch, SquaredMagnitude<decltype(type)>());
    });
}

cudaError_t launchPhase(const PolarLaunch& launch)
{
    return visitFloat(launch,
                      [&](auto type) { return intoOnePlane(launch, phaseFor(launch, type)); });
}

cudaError_t launchCartToPolar(const PolarLaunch& launch)
{
    return visitFloat(launch, [&](auto type) {
        using T = decltype(type);
        const ToPolar<T> function{phaseFor(launch, type)};
        const Pairs& in = launch.in;
        const Pairs& out = launch.out;
        if (out.interleaved)
            return run(launch, PairsToPlane<ToPolar<T>, T, Two<T>>{function}, in.first, out.first);
        if (in.interleaved)
            return run(launch, PairsToPlanes<ToPolar<T>, T>{function}, in.first, out.first,
                       out.second);
        return run(launch, PlanesToPlanes<ToPolar<T>, T>{function}, in.first, in.second, out.first,
                   out.second);
    });
}

cudaError_t launchPolarToCart(const PolarLaunch& launch)
{
    const bool ofUnitLength = launch.in.first.data == nullptr;
    PolarLaunch whole = launch;
    if (ofUnitLength)
        whole.in.first = launch.in.second;
    return visitFloat(launch, [&](auto type) {
        using T = decltype(type);
        const ToCartesian<T> function{static_cast<T>(launch.degrees ? M_PI / 180 : 1),
                                      ofUnitLength};
        if (launch.out.interleaved)
            return intoOnePlane(whole, function);
        return run(launch, PlanesToPlanes<ToCartesian<T>, T>{function}, whole.in.first,
                   whole.in.second, launch.out.first, launch.out.second);
    });
}

} // namespace cv::warpcv::detail

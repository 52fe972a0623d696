// SPDX-License-Identifier: Apache-2.0
// Conversions between Cartesian and polar coordinates, each of which may be planar or interleaved.
#include "arithm/elementwise/elementwise_launch.hpp"
#include "device/core/visit_depths.cuh"
#include "device/pointwise/polar.cuh"
#include "runtime/launch_fusible_map.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

template <class Operation, class... Planes>
cudaError_t run(const PolarLaunch& launch, const Operation& operation, const Planes&... each)
{
    const Plane planes[] = {each...};
    return launchFusibleMap(operation, planes, launch.count, launch.rows, launch.stream);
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
    return visitDepths<float, double>(launch.depth, visit);
}

template <class T>
Phase<T> phaseFor(const PolarLaunch& launch, T /*type*/)
{
    return {static_cast<T>(launch.degrees ? 180 / kPi : 1)};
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
        const ToCartesian<T> function{static_cast<T>(launch.degrees ? kPi / 180 : 1), ofUnitLength};
        if (launch.out.interleaved)
            return intoOnePlane(whole, function);
        return run(launch, PlanesToPlanes<ToCartesian<T>, T>{function}, whole.in.first,
                   whole.in.second, launch.out.first, launch.out.second);
    });
}

} // namespace cv::warpcv::detail

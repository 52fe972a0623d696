// SPDX-License-Identifier: Apache-2.0
// Roots, exponentials, logarithms and powers.
#include "arithm/elementwise/launch_elements.cuh"
#include "device/pointwise/maths.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

template <template <class> class Function, class... Members>
cudaError_t launchFunction(const ElementLaunch& launch, Members... members)
{
    return launchWith<Function, kWithConstant, Tuned<float>>(launch, members...);
}

template <template <class> class Function>
cudaError_t launchTruncating(const ElementLaunch& launch)
{
    const bool ofIntegers = launch.out.depth <= kDepth32S;
    return launchOperation<kWithConstant, Tuned<float>>(
        launch, [&](auto number) { return Function<decltype(number)>{{ofIntegers}}; });
}

cudaError_t launchPower(const ElementLaunch& launch, double power)
{
    if (power != std::trunc(power) || power < 0 || power >= 1 << WholePower<float>::kBits)
        return launchFunction<Power>(launch, power, std::fmod(std::trunc(power), 2) == 0 ? 1 : -1);
    return launchOperation<kWithConstant, Tuned<float>>(
        launch, [&](auto number) { return WholePower<decltype(number)>{static_cast<int>(power)}; });
}

} // namespace

cudaError_t launchMaths(const ElementLaunch& launch, Maths function)
{
    switch (function) {
    case Maths::Root:
        return launchTruncating<Root>(launch);
    case Maths::Exponential:
        return launchFunction<Exponential>(launch);
    case Maths::Logarithm:
        return launchTruncating<Logarithm>(launch);
    default:
        return launchPower(launch, launch.constant[0]);
    }
}

} // namespace cv::warpcv::detail

// SPDX-License-Identifier: Apache-2.0
// Roots, exponentials, logarithms and powers.
#include "arithm/launch_elements.cuh"

namespace cv::warpcv::detail {
namespace {

/// As in cv::cuda, an integer image gets the whole part of a root or a logarithm.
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
    __device__ T operator()(T a, T /*unused*/) const { return this->finish(std::log(a)); }
};

template <class T>
struct Exponential {
    using Number = T;
    __device__ T operator()(T a, T /*unused*/) const { return std::exp(a); }
};

/// As in cv::cuda, a negative base counts by its size, and keeps its sign under an odd power.
template <class T>
struct Power {
    using Number = T;
    T power;
    T signOfNegatives;

    __device__ T operator()(T a, T /*unused*/) const
    {
        // powf would take half as long again as the memory does, for the last bits of a float.
        const T size = std::is_same_v<T, float> ? std::exp2(power * std::log2(std::fabs(a)))
                                                : std::pow(std::fabs(a), power);
        return a < 0 ? signOfNegatives * size : size;
    }
};

/// By squaring, which is exact wherever the result can be.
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

template <template <class> class Function, class... Members>
cudaError_t launchFunction(const ElementLaunch& launch, Members... members)
{
    return launchWith<Function, kWithConstant, Tuned<float>>(launch, members...);
}

template <template <class> class Function>
cudaError_t launchTruncating(const ElementLaunch& launch)
{
    const bool ofIntegers = launch.out.depth <= device::kDepth32S;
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

// SPDX-License-Identifier: Apache-2.0
// Operations that go by which of two numbers is the greater.
#include "arithm/launch_elements.cuh"

namespace cv::warpcv::detail {
namespace {

template <class T>
struct Distance {
    using Number = T;
    __device__ T operator()(T a, T b) const { return std::fabs(a - b); }
};

template <class T>
struct Extreme {
    using Number = T;
    bool least;

    __device__ T operator()(T a, T b) const
    {
        return least ? device::Least()(a, b) : device::Greatest()(a, b);
    }
};

template <class T>
struct Compare {
    using Number = T;
    T less, equal, greater, unordered;

    __device__ T operator()(T a, T b) const
    {
        const T unlessLess = a > b ? greater : a == b ? equal : unordered;
        return a < b ? less : unlessLess;
    }
};

template <class T>
struct Threshold {
    using Number = T;
    bool keepsAbove, keepsRest;
    T above, rest;

    __device__ T operator()(T a, T threshold) const
    {
        const T ifAbove = keepsAbove ? a : above;
        const T otherwise = keepsRest ? a : rest;
        return a > threshold ? ifAbove : otherwise;
    }
};

} // namespace

cudaError_t launchDistance(const ElementLaunch& launch)
{
    return launchWith<Distance, kWithEither, Tuned<float>, TunedPair<uint16_t>, TunedPair<int16_t>>(
        launch);
}

cudaError_t launchExtreme(const ElementLaunch& launch, bool least)
{
    return launchOperation<kWithEither, Tuned<float>, TunedPair<uint16_t>, TunedPair<int16_t>>(
        launch, [&](auto number) { return Extreme<decltype(number)>{least}; });
}

cudaError_t launchCompare(const ElementLaunch& launch, Relation relation)
{
    const auto level = [](bool holds) { return holds ? 255 : 0; };
    return launchWith<Compare, kWithEither, Tuned<float, uint8_t>>(
        launch, level(relation.less), level(relation.equal), level(relation.greater),
        level(relation.unordered));
}

cudaError_t launchThreshold(const ElementLaunch& launch, Outcome above, Outcome rest)
{
    return launchOperation<kWithConstant, Tuned<float>>(launch, [&](auto number) {
        using T = decltype(number);
        return Threshold<T>{above.kept, rest.kept, static_cast<T>(above.value),
                            static_cast<T>(rest.value)};
    });
}

} // namespace cv::warpcv::detail

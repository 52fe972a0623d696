// SPDX-License-Identifier: Apache-2.0
// Sums of scaled images and constants, which are also the conversions between depths.
#include "arithm/launch_elements.cuh"

namespace cv::warpcv::detail {
namespace {

template <class T>
struct ScaledSum {
    using Number = T;
    T alpha;

    __device__ T operator()(T a, T b) const { return std::fma(alpha, a, b); }
};

template <class T>
struct WeightedSum {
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
        const auto by =
            device::load<device::Coefficients<T>>(coefficients + device::kCoefficientsOffset<T>);
        return std::fma(by.scale, a, by.shift);
    }
};

template <class From, class To>
using Conversion = Tuned<From, To, kWithConstant>;

/// They need doubles, which Tuned kernels do not have.
bool addsIntImages(const ElementLaunch& launch)
{
    const auto isOfInts = [](const device::Elements& image) {
        return image.data != nullptr && image.depth == device::kDepth32S;
    };
    return isOfInts(launch.first) && isOfInts(launch.second) && isOfInts(launch.out) &&
           launch.mask.data == nullptr && !launch.generic;
}

} // namespace

cudaError_t launchScaledSum(const ElementLaunch& launch, double alpha)
{
    if (addsIntImages(launch))
        return launchForms<kWithImage, int32_t, int32_t>(launch, ScaledSum<double>{alpha});
    return launchWith<ScaledSum, kWithEither | kWithMask, Tuned<float>, Tuned<uint16_t>,
                      Tuned<int16_t>, Conversion<uint8_t, uint8_t>, Conversion<uint8_t, float>,
                      Conversion<uint8_t, __half>, Conversion<float, uint8_t>,
                      Conversion<float, __half>, Conversion<__half, float>>(launch, alpha);
}

cudaError_t launchWeightedSum(const ElementLaunch& launch, double alpha, double beta, double gamma)
{
    return launchWith<WeightedSum, kWithImage, Tuned<uint8_t>, Tuned<float>>(launch, alpha, beta,
                                                                             gamma);
}

cudaError_t launchNormalize(const ElementLaunch& launch, const uint8_t* coefficients)
{
    return launchOperation<kWithConstant | kWithMask, Tuned<uint8_t>, Tuned<float>,
                           Tuned<float, uint8_t>>(
        launch, [&](auto number) { return Normalize<decltype(number)>{coefficients}; });
}

} // namespace cv::warpcv::detail

// SPDX-License-Identifier: Apache-2.0
// Sums of scaled images and constants, which are also the conversions between depths.
#include "arithm/elementwise/launch_elements.cuh"
#include "device/pointwise/arithmetic.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

template <class From, class To>
using Conversion = Tuned<From, To, kWithConstant>;

/// Sums of 32S images need doubles, which Tuned kernels do not use, so they are a special case.
bool addsIntImages(const ElementLaunch& launch)
{
    const auto isOfInts = [](const Elements& image) {
        return image.data != nullptr && image.depth == kDepth32S;
    };
    return isOfInts(launch.first) && isOfInts(launch.second) && isOfInts(launch.out) &&
           launch.mask.data == nullptr && !launch.generic;
}

} // namespace

cudaError_t launchScaledSum(const ElementLaunch& launch, double alpha)
{
    if (addsIntImages(launch))
        return launchForms<kWithImage, int32_t, int32_t>(launch, ScaledSum<double>{alpha});
    return launchWith<
        ScaledSum, kWithEither | kWithMask, Tuned<float>, Tuned<uint16_t>, Tuned<int16_t>,
        Conversion<uint8_t, uint8_t>, Conversion<uint8_t, float>, Conversion<uint8_t, __half>,
        Conversion<uint8_t, int16_t>, Conversion<uint16_t, uint8_t>, Conversion<int16_t, uint8_t>,
        Conversion<uint16_t, float>, Conversion<int16_t, float>, Conversion<float, uint16_t>,
        Conversion<float, uint8_t>, Conversion<float, __half>, Conversion<__half, float>>(launch,
                                                                                          alpha);
}

cudaError_t launchWeightedSum(const ElementLaunch& launch, double alpha, double beta, double gamma)
{
    return launchWith<AddWeighted, kWithImage, Tuned<uint8_t>, Tuned<float>, Tuned<uint16_t>>(
        launch, alpha, beta, gamma);
}

cudaError_t launchNormalize(const ElementLaunch& launch, const uint8_t* coefficients)
{
    return launchOperation<kWithConstant | kWithMask, Tuned<uint8_t>, Tuned<float>,
                           Tuned<float, uint8_t>>(
        launch, [&](auto number) { return Normalize<decltype(number)>{coefficients}; });
}

} // namespace cv::warpcv::detail

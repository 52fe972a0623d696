// SPDX-License-Identifier: Apache-2.0
// Products and quotients.
#include "arithm/elementwise/launch_elements.cuh"
#include "device/pointwise/arithmetic.cuh"
#include "runtime/launch_fusible_map.cuh"

namespace cv::warpcv::detail {

using namespace device;

cudaError_t launchProduct(const ElementLaunch& launch, double scale)
{
    return launchWith<Product, kWithEither, Tuned<uint8_t>, Tuned<float>>(launch, scale);
}

cudaError_t launchQuotient(const ElementLaunch& launch, double scale, Division division)
{
    const auto isModerate = [](double value) {
        return value == 0 || (std::abs(value) > 0x1p-30 && std::abs(value) < 0x1p30);
    };
    if (Tuned<uint8_t>::suits(launch) && !launch.generic && !launch.inDouble && isModerate(scale) &&
        std::all_of(launch.constant.begin(), launch.constant.end(), isModerate))
        return launchForms<kWithEither, uint8_t, uint8_t>(
            launch, Quotient<float, true>{static_cast<float>(scale), division});
    return launchOperation<kWithEither, Tuned<float>>(launch, [&](auto number) {
        using T = decltype(number);
        return Quotient<T>{static_cast<T>(scale), division};
    });
}

cudaError_t launchPixelProduct(const PixelLaunch& launch, const Plane& factors, double scale,
                               bool divides)
{
    const Plane planes[] = {launch.src, factors, launch.dst};
    const auto run = [&](auto element) {
        return launchFusibleMap(PixelProduct<decltype(element)>{static_cast<float>(scale), divides},
                                planes, launch.src.cols, launch.src.rows, launch.stream);
    };
    return visitDepths<float, uint8_t, int16_t>(launch.depth, run);
}

} // namespace cv::warpcv::detail

// SPDX-License-Identifier: Apache-2.0
// Absolute difference, minimum, maximum, comparison and threshold.
#include "arithm/elementwise/launch_elements.cuh"
#include "device/pointwise/ordering.cuh"

namespace cv::warpcv::detail {

using namespace device;

cudaError_t launchDistance(const ElementLaunch& launch)
{
    return launchWith<Distance, kWithEither, Tuned<float>, TunedPair<uint16_t>, TunedPair<int16_t>>(
        launch);
}

cudaError_t launchExtreme(const ElementLaunch& launch, bool isMinimum)
{
    return launchOperation<kWithEither, Tuned<float>, TunedPair<uint16_t>, TunedPair<int16_t>>(
        launch, [&](auto number) { return Extreme<decltype(number)>{isMinimum}; });
}

cudaError_t launchCompare(const ElementLaunch& launch, Relation relation)
{
    const auto level = [](bool holds) { return holds ? 255 : 0; };
    return launchWith<Compare, kWithEither, Tuned<float, uint8_t>, Tuned<uint16_t, uint8_t>>(
        launch, level(relation.less), level(relation.equal), level(relation.greater),
        level(relation.unordered));
}

cudaError_t launchThreshold(const ElementLaunch& launch, Outcome above, Outcome rest)
{
    return launchOperation<kWithConstant, Tuned<float>, Tuned<uint16_t>>(launch, [&](auto number) {
        using T = decltype(number);
        return Threshold<T>{above.kept, rest.kept, static_cast<T>(above.value),
                            static_cast<T>(rest.value)};
    });
}

} // namespace cv::warpcv::detail

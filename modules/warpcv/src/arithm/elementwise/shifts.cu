// SPDX-License-Identifier: Apache-2.0
#include "arithm/elementwise/launch_elements.cuh"
#include "device/pointwise/arithmetic.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

template <class T>
cudaError_t shift(const ElementLaunch& launch, bool left)
{
    // To the left, the sign makes no difference.
    using Signed = std::make_signed_t<T>;
    return left ? launchForms<kWithConstant, Signed, Signed>(launch, ShiftLeft())
                : launchForms<kWithConstant, T, T>(launch, ShiftRight());
}

} // namespace

cudaError_t launchShift(const ElementLaunch& launch, bool left)
{
    return visitDepths<uint8_t, int8_t, uint16_t, int16_t, int32_t>(
        launch.first.depth, [&](auto element) { return shift<decltype(element)>(launch, left); });
}

} // namespace cv::warpcv::detail

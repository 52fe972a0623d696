// SPDX-License-Identifier: Apache-2.0
// Premultiplied alpha, and Porter and Duff's compositing.
#include "device/pointwise/blending.cuh"
#include "imgproc/color/conversion.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr Share kAll{1, 0};
constexpr Share kNothing{0, 0};
constexpr Share kInsideOther{0, 1};
constexpr Share kOutsideOther{1, -1};

/// AlphaCompTypes lists six operators, then their premultiplied forms, and then premultiplication.
Composition compositionOf(int alphaOp)
{
    constexpr int kOperators = 6;
    constexpr Share kShares[kOperators][2] = {
        {kAll, kOutsideOther},         {kInsideOther, kNothing},       {kOutsideOther, kNothing},
        {kInsideOther, kOutsideOther}, {kOutsideOther, kOutsideOther}, {kAll, kAll}};
    if (alphaOp == 2 * kOperators)
        return {kAll, kNothing, false};
    const auto& [upper, lower] = kShares[alphaOp % kOperators];
    return {upper, lower, alphaOp >= kOperators};
}

} // namespace

cudaError_t launchPremultiply(const ColorLaunch& launch)
{
    return launch.depth == DEPTH_8U ? mapPixels(Premultiply<uint8_t>(), launch)
                                    : mapPixels(Premultiply<uint16_t>(), launch);
}

cudaError_t launchUnpremultiply(const ColorLaunch& launch)
{
    return mapPixels(Unpremultiply(), launch);
}

cudaError_t launchAlphaComp(const ColorLaunch& launch, const Image& lower)
{
    const Plane planes[] = {launch.src, lower, launch.dst};
    const auto run = [&](auto element) {
        return launchFusibleMap(Compose<decltype(element)>{compositionOf(launch.variant)}, planes,
                                launch.dst.cols, launch.dst.rows, launch.stream);
    };
    return visitDepths<uint8_t, uint16_t, int32_t, float>(launch.depth, run);
}

} // namespace cv::warpcv::detail

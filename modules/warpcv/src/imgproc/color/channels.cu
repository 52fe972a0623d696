// SPDX-License-Identifier: Apache-2.0
// Conversions that move, drop or merge channels.
#include "device/pointwise/channels.cuh"
#include "imgproc/color/conversion.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

template <template <int> class Operation>
cudaError_t mapPacked(int channels, const ColorLaunch& launch)
{
    if (channels == 1)
        return mapPixels(Operation<1>{launch.rgb, launch.variant}, launch);
    return visitColorChannels(channels, [&](auto count) {
        return mapPixels(Operation<count()>{launch.rgb, launch.variant}, launch);
    });
}

} // namespace

cudaError_t launchReorder(const ColorLaunch& launch)
{
    if (launch.srcChannels == 1)
        return launchFromGray(launch);
    return visitColorDepth(launch.depth, [&](auto element) {
        return convertPixels<FromBgr, decltype(element)>(Unchanged(), launch);
    });
}

cudaError_t launchToGray(const ColorLaunch& launch)
{
    return visitColorDepth(launch.depth, [&](auto element) {
        return visitColorChannels(launch.srcChannels, [&](auto in) {
            return mapPixels(ToGray<decltype(element), decltype(in)::value>{launch.rgb}, launch);
        });
    });
}

cudaError_t launchFromGray(const ColorLaunch& launch)
{
    return visitColorDepth(launch.depth, [&](auto element) {
        return visitColorChannels(launch.dstChannels, [&](auto out) {
            return mapPixels(FromGray<decltype(element), decltype(out)::value>(), launch);
        });
    });
}

cudaError_t launchToPacked(const ColorLaunch& launch)
{
    return mapPacked<ToPacked>(launch.srcChannels, launch);
}

cudaError_t launchFromPacked(const ColorLaunch& launch)
{
    return mapPacked<FromPacked>(launch.dstChannels, launch);
}

cudaError_t launchSwapChannels(const ColorLaunch& launch)
{
    return mapPixels(SwapChannels{static_cast<uint32_t>(launch.variant)}, launch);
}

} // namespace cv::warpcv::detail

// SPDX-License-Identifier: Apache-2.0
// split and merge: conversions between interleaved channels and one plane per channel.
#include "arithm/layout/layout_launch.hpp"
#include "device/pointwise/planes.cuh"
#include "runtime/launch_fusible_map.cuh"
#include "runtime/visit_sizes.hpp"

namespace cv::warpcv::detail {
namespace {

template <class T, size_t... Channel>
cudaError_t split(const PixelLaunch& launch, const device::Plane* planes,
                  std::index_sequence<Channel...> /*channels*/)
{
    const device::Plane all[] = {launch.src, planes[Channel]...};
    return launchFusibleMap(device::SplitChannels<T, Channel...>(), all, launch.src.cols,
                            launch.src.rows, launch.stream);
}

template <class T, size_t... Channel>
cudaError_t merge(const PixelLaunch& launch, const device::Plane* planes,
                  std::index_sequence<Channel...> /*channels*/)
{
    const device::Plane all[] = {planes[Channel]..., launch.dst};
    return launchFusibleMap(device::MergeChannels<T, Channel...>(), all, launch.dst.cols,
                            launch.dst.rows, launch.stream);
}

template <class Visitor>
cudaError_t visitInterleaved(const PixelLaunch& launch, Visitor visit)
{
    return visitElementSize(launch.depth, [&](auto element) {
        return visitConstant<2, 3, 4>(launch.channels, [&](auto channels) {
            return visit(element, std::make_index_sequence<decltype(channels)::value>());
        });
    });
}

} // namespace

cudaError_t launchSplit(const PixelLaunch& launch, const device::Plane* planes)
{
    return visitInterleaved(launch, [&](auto element, auto channels) {
        return split<decltype(element)>(launch, planes, channels);
    });
}

cudaError_t launchMerge(const PixelLaunch& launch, const device::Plane* planes)
{
    return visitInterleaved(launch, [&](auto element, auto channels) {
        return merge<decltype(element)>(launch, planes, channels);
    });
}

} // namespace cv::warpcv::detail

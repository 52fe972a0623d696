// SPDX-License-Identifier: Apache-2.0
// split and merge: conversions between interleaved channels and one plane per channel.
#include "arithm/layout/layout_launch.hpp"
#include "runtime/launch_map.cuh"
#include "runtime/visit_sizes.hpp"

namespace cv::warpcv::detail {
namespace {

using device::Array;

/// Expands to one parameter per channel in the functors below.
template <class T, size_t /*Channel*/>
using Sample = Array<T, 1>;

template <class T, size_t... Channel>
struct Split {
    __device__ void operator()(const Array<T, sizeof...(Channel)>& pixel,
                               Sample<T, Channel>&... samples) const
    {
        ((samples[0] = pixel[Channel]), ...);
    }
};

template <class T, size_t... Channel>
struct Merge {
    __device__ void operator()(const Sample<T, Channel>&... samples,
                               Array<T, sizeof...(Channel)>& pixel) const
    {
        pixel = {samples[0]...};
    }
};

template <class T, size_t... Channel>
cudaError_t split(const PixelLaunch& launch, const device::Plane* planes,
                  std::index_sequence<Channel...> /*channels*/)
{
    const device::Plane all[] = {launch.src, planes[Channel]...};
    return launchMap(Split<T, Channel...>(), all, launch.src.cols, launch.src.rows, launch.stream);
}

template <class T, size_t... Channel>
cudaError_t merge(const PixelLaunch& launch, const device::Plane* planes,
                  std::index_sequence<Channel...> /*channels*/)
{
    const device::Plane all[] = {planes[Channel]..., launch.dst};
    return launchMap(Merge<T, Channel...>(), all, launch.dst.cols, launch.dst.rows, launch.stream);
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

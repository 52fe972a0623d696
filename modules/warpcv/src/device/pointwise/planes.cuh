// SPDX-License-Identifier: Apache-2.0
// The functors of split and merge.
#pragma once

#include "device/core/array.cuh"

namespace cv::warpcv::device {

/// Expands to one parameter per channel in the functors below.
template <class T, size_t /*Channel*/>
using ChannelSample = Array<T, 1>;

template <class T, size_t... Channel>
struct SplitChannels {
    __device__ void operator()(const Array<T, sizeof...(Channel)>& pixel,
                               ChannelSample<T, Channel>&... samples) const
    {
        ((samples[0] = pixel[Channel]), ...);
    }
};

template <class T, size_t... Channel>
struct MergeChannels {
    __device__ void operator()(const ChannelSample<T, Channel>&... samples,
                               Array<T, sizeof...(Channel)>& pixel) const
    {
        pixel = {samples[0]...};
    }
};

} // namespace cv::warpcv::device

// SPDX-License-Identifier: Apache-2.0
// One YUV pixel to 8-bit BGR, in cv::cvtColor's fixed point.
#pragma once

#include "device/array.cuh"
#include "device/elements.cuh"
#include "device/resample_args.hpp"

namespace cv::warpcv::device {

/// P010 keeps its bits at the top.
constexpr int kP010Shift = 6;

template <class Sample>
__device__ __forceinline__ int sampleValue(uint32_t sample)
{
    return static_cast<int>(sizeof(Sample) == 2 ? sample >> kP010Shift : sample);
}

__device__ __forceinline__ Array<uint32_t, 3> decodeYuv(const YuvFormat& yuv, int y, int u, int v)
{
    const int luma = yuv.lumaWeight * max(y - yuv.black, 0);
    const auto channel = [=](int chroma) {
        return static_cast<uint32_t>(max(min((luma + chroma) >> 20, 255), 0));
    };
    return {channel(yuv.blueFromU * u + yuv.blueBias),
            channel(yuv.greenFromU * u + yuv.greenFromV * v + yuv.greenBias),
            channel(yuv.redFromV * v + yuv.redBias)};
}

} // namespace cv::warpcv::device

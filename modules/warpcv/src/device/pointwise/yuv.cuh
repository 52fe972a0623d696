// SPDX-License-Identifier: Apache-2.0
// Converts one YUV pixel to 8-bit BGR, in cv::cvtColor's fixed point.
#pragma once

#include "device/core/array.cuh"
#include "device/core/rounding.cuh"
#include "device/pointwise/yuv_format.hpp"

namespace cv::warpcv::device {

/// P010 stores its 10 bits at the top of a 16-bit sample.
constexpr int kP010Shift = 6;

template <class Sample>
__device__ __forceinline__ int sampleValue(uint32_t sample)
{
    return static_cast<int>(sizeof(Sample) == 2 ? sample >> kP010Shift : sample);
}

__device__ __forceinline__ Array<uint32_t, 3> decodeYuv(const YuvFormat& yuv, int y, int u, int v,
                                                        bool rgb = false)
{
    const int luma = yuv.lumaWeight * max(y - yuv.black, 0);
    const auto channel = [=](int chroma) {
        return static_cast<uint32_t>(max(min((luma + chroma) >> 20, 255), 0));
    };
    const int blue = yuv.blueFromU * u + yuv.blueBias;
    const int green = yuv.greenFromU * u + yuv.greenFromV * v + yuv.greenBias;
    const int red = yuv.redFromV * v + yuv.redBias;
    return {channel(rgb ? red : blue), channel(green), channel(rgb ? blue : red)};
}

} // namespace cv::warpcv::device

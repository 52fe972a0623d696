// SPDX-License-Identifier: Apache-2.0
// Converts one YUV pixel to BGR, in cv::cvtColor's fixed point.
#pragma once

#include "device/core/array.cuh"
#include "device/core/rounding.cuh"
#include "device/pointwise/yuv_format.hpp"

namespace cv::warpcv::device {

/// P010 stores its 10 bits at the top of a 16-bit sample.
constexpr int kP010Shift = 6;

/// What the chroma adds to blue, green and red, with 20 fraction bits and a half for rounding.
__device__ __forceinline__ Array<int, 3> chromaShares(const YuvFormat& yuv, int u, int v)
{
    return {yuv.blueFromU * u + yuv.blueBias,
            yuv.greenFromU * u + yuv.greenFromV * v + yuv.greenBias,
            yuv.redFromV * v + yuv.redBias};
}

__device__ __forceinline__ Array<uint32_t, 3> decodeYuv(const YuvFormat& yuv, int y, int u, int v,
                                                        bool rgb = false)
{
    const int luma = yuv.lumaWeight * max(y - yuv.black, 0);
    const auto channel = [=](int chroma) {
        return static_cast<uint32_t>(max(min((luma + chroma) >> 20, 255), 0));
    };
    const Array<int, 3> bgr = chromaShares(yuv, u, v);
    return {channel(rgb ? bgr[2] : bgr[0]), channel(bgr[1]), channel(rgb ? bgr[0] : bgr[2])};
}

/// Like decodeYuv, without rounding to whole levels.
__device__ __forceinline__ Array<float, 3> decodeYuvFinely(const YuvFormat& yuv, int y, int u,
                                                           int v)
{
    const int luma = yuv.lumaWeight * max(y - yuv.black, 0) - (1 << 19);
    const auto channel = [=](int chroma) {
        return __fmul_rn(static_cast<float>(max(min(luma + chroma, 255 << 20), 0)), 0x1p-20F);
    };
    const Array<int, 3> shares = chromaShares(yuv, u, v);
    return {channel(shares[0]), channel(shares[1]), channel(shares[2])};
}

} // namespace cv::warpcv::device

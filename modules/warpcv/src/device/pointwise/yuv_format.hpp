// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "device/core/portability.hpp"

namespace cv::warpcv::device {

/// The layout of YUV samples, and their conversion to BGR. The weights have 20 fraction bits.
struct YuvFormat {
    int chromaBytes; ///< The bytes from one U or V sample to the next. 0 if the image is not YUV.
    int rowShift;    ///< Shifting a luma row's index right by this gives its chroma row.
    bool tenBits;
    int black, lumaWeight;
    int blueFromU, greenFromU, greenFromV, redFromV;
    int blueBias, greenBias, redBias; ///< These remove the chroma's offset, and round.
};

/// Fills in the biases of a format that has its weights. `zero` is the chroma of a grey.
__host__ __device__ constexpr YuvFormat withBiases(YuvFormat yuv, int zero)
{
    constexpr int kHalf = 1 << 19;
    yuv.blueBias = kHalf - zero * yuv.blueFromU;
    yuv.greenBias = kHalf - zero * (yuv.greenFromU + yuv.greenFromV);
    yuv.redBias = kHalf - zero * yuv.redFromV;
    return yuv;
}

/// Gives a format cv::cvtColor's weights: BT.601's to three decimals, for 8 bits of limited range.
__host__ __device__ constexpr YuvFormat withCvtColorWeights(YuvFormat yuv)
{
    yuv.black = 16;
    yuv.lumaWeight = 1220542;
    yuv.blueFromU = 2116026;
    yuv.greenFromU = -409993;
    yuv.greenFromV = -852492;
    yuv.redFromV = 1673527;
    return withBiases(yuv, 128);
}

} // namespace cv::warpcv::device

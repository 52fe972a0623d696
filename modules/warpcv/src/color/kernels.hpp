// SPDX-License-Identifier: Apache-2.0
// The colour kernels' entry points. Each makes one launch.
#pragma once

#include "device/image.hpp"

namespace cv::warpcv::detail {

struct ColorLaunch {
    device::Image src, dst;
    int depth;
    int srcChannels, dstChannels;
    bool rgb;    ///< The side with red, green and blue has them in that order.
    int variant; ///< Which member of the family: see each function.
    cudaStream_t stream;
};

using ColorKernel = cudaError_t(const ColorLaunch& launch);

// 8U, 16U and 32F.
ColorKernel launchReorder, launchToGray, launchFromGray, launchToXyz, launchFromXyz;

/// Variant 0 is YUV, and 1 YCrCb.
ColorKernel launchToLumaChroma, launchFromLumaChroma;

/// 8U. The variant is the number of green bits, and one channel is grey.
ColorKernel launchToPacked, launchFromPacked;

/// 8U and 32F. The variant is the 8-bit value of a full turn of hue.
ColorKernel launchToHsv, launchFromHsv, launchToHls, launchFromHls;

/// 8U and 32F. Variant 0 is linear RGB, and 1 sRGB.
ColorKernel launchToLab, launchFromLab, launchToLuv, launchFromLuv;

/// 8UC4 and 16UC4.
ColorKernel launchPremultiply;

/// 8UC4.
ColorKernel launchUnpremultiply;

/// 8UC3 and 8UC4. Variant 1 encodes and 0 decodes.
ColorKernel launchGamma;

/// 8UC4. Digit i of the variant, in base 16, is the channel that becomes channel i.
ColorKernel launchSwapChannels;

/// The variant is an AlphaCompTypes, and `src` the upper image.
cudaError_t launchAlphaComp(const ColorLaunch& launch, const device::Image& lower);

/// 8U or 32F. The weights of `src` and of `second` are floats.
cudaError_t launchBlend(const ColorLaunch& launch, const device::Plane& second,
                        const device::Plane& weights, const device::Plane& secondWeights);

/// Variants of 4:2:2: in base 16, from the lowest digit, the bytes that hold Y0, Y1, U and V.
constexpr int kYuy2 = 0x3120;
constexpr int kYvyu = 0x1320;
constexpr int kUyvy = 0x2031;

/// 8U. One output channel is the luma.
ColorKernel launchFromYuv422;
ColorKernel launchToYuv422;

/// Variants of 4:2:0.
enum Yuv420 { kNv12, kNv21, kI420, kYv12 };

/// 8U. The YUV side is one matrix, with the chroma below the luma.
ColorKernel launchFromYuv420, launchToYuv420;

/// kNv12 or kNv21; `src` is the luma.
cudaError_t launchFromTwoPlanes(const ColorLaunch& launch, const device::Plane& chroma);

/// 8U and 16U. The variant is x + 2y of the first red site. An image that is all frame is zeroed.
ColorKernel launchBilinearDemosaic, launchMalvarDemosaic;

} // namespace cv::warpcv::detail

// SPDX-License-Identifier: Apache-2.0
// The colour kernels' entry points. Each makes one launch.
#pragma once

#include "device/core/image.hpp"

namespace cv::warpcv::detail {

struct ColorLaunch {
    device::Image src, dst;
    int depth;
    int srcChannels, dstChannels;
    bool rgb;    ///< Whether the BGR image, input or output, is in RGB order instead.
    int variant; ///< Selects a member of the family. See each function below.
    cudaStream_t stream;
};

using ColorKernel = cudaError_t(const ColorLaunch& launch);

// These take 8U, 16U and 32F.
ColorKernel launchReorder, launchToGray, launchFromGray, launchToXyz, launchFromXyz;

/// Variant 0 is YUV, and 1 YCrCb.
ColorKernel launchToLumaChroma, launchFromLumaChroma;

/// 8U. The variant is the number of green bits. An image with one channel is grey.
ColorKernel launchToPacked, launchFromPacked;

/// 8U and 32F. The variant is the 8-bit hue that stands for 360 degrees.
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

/// 8U. An output with one channel receives only the luma.
ColorKernel launchFromYuv422;
ColorKernel launchToYuv422;

/// Variants of 4:2:0.
enum Yuv420 { kNv12, kNv21, kI420, kYv12 };

/// 8U. The YUV side is one matrix, with the chroma below the luma.
ColorKernel launchFromYuv420, launchToYuv420;

/// The variant is kNv12 or kNv21, and `src` is the luma plane.
cudaError_t launchFromTwoPlanes(const ColorLaunch& launch, const device::Plane& chroma);

/// 8U and 16U. The variant is x + 2y of the first red site. If the image has fewer than three rows
/// or columns, the output is zeroed.
ColorKernel launchBilinearDemosaic, launchMalvarDemosaic;

} // namespace cv::warpcv::detail

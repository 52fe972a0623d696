// SPDX-License-Identifier: Apache-2.0
// Converts YUV pixels to a quad of BGR (see quads.cuh). It gives the same values as
// decodeYuv.
#pragma once

#include "device/pointwise/gray.cuh"
#include "device/pointwise/yuv_format.hpp"
#include "inference/blob/kernels/quads.cuh"

namespace cv::warpcv::device {

/// Shifts `earlier` left by two bytes, and fills those with `high` and `low`, saturated.
__device__ __forceinline__ uint32_t packSaturated(uint32_t earlier, int high, int low)
{
#ifdef __CUDA_ARCH__
    asm("cvt.pack.sat.u8.s32.b32 %0, %1, %2, %0;" : "+r"(earlier) : "r"(high), "r"(low));
    return earlier;
#else
    return earlier << 16 | max(min(high, 255), 0) << 8 | max(min(low, 255), 0);
#endif
}

/// a * b + c. The compiler would otherwise share a product, and spend an addition on each use.
__device__ __forceinline__ int multiplyAddAtOnce(int a, int b, int c)
{
#ifdef __CUDA_ARCH__
    asm("mad.lo.s32 %0, %1, %2, %0;" : "+r"(c) : "r"(a), "r"(b));
    return c;
#else
    return a * b + c;
#endif
}

/// What a pixel's chroma adds to each channel. It includes the offset of the luma's black.
__device__ __forceinline__ Triple<int> chromaTerms(const YuvFormat& yuv, int u, int v)
{
    const int black = yuv.black * yuv.lumaWeight;
    return {yuv.blueFromU * u + (yuv.blueBias - black),
            yuv.greenFromU * u + (yuv.greenFromV * v + (yuv.greenBias - black)),
            yuv.redFromV * v + (yuv.redBias - black)};
}

/// Converts two pixels, and shifts them into the quad. Its right-hand pair must therefore come
/// first.
__device__ __forceinline__ void shiftInYuvPair(const YuvFormat& yuv, int leftLuma, int rightLuma,
                                               const Triple<int>& leftTerms,
                                               const Triple<int>& rightTerms, uint32_t* quad)
{
    const int left = max(leftLuma, yuv.black);
    const int right = max(rightLuma, yuv.black);
#pragma unroll
    for (int c = 0; c < 3; ++c) {
        quad[c] =
            packSaturated(quad[c], multiplyAddAtOnce(right, yuv.lumaWeight, rightTerms[c]) >> 20,
                          multiplyAddAtOnce(left, yuv.lumaWeight, leftTerms[c]) >> 20);
    }
}

} // namespace cv::warpcv::device

// SPDX-License-Identifier: Apache-2.0
// Pillow's 8-bit weighted sums, computed with dp4a, four taps at a time.
//
// A quad is four neighbouring pixels, with one word for each channel. A weight has 24 bits and dp4a
// takes 8, so each weight is split into three 8-bit limbs, whose sums are combined at the end.
#pragma once

#include "device/core/array.cuh"
#include "device/core/registers.cuh"
#include "inference/blob/kernels/pillow_window.cuh"

namespace cv::warpcv::device {

constexpr int kQuad = 4;

/// A quad's weights, with a word for each limb. Only the high one is signed.
struct alignas(16) QuadWeights {
    uint32_t low, middle, high;
};

/// The weights of the four pixels from `first` on.
__device__ __forceinline__ QuadWeights quadWeights(const PillowWindow& window, int first,
                                                   bool cubic)
{
    QuadWeights limbs{};
#pragma unroll
    for (int i = 0; i < kQuad; ++i) {
        const auto weight = static_cast<uint32_t>(window.fixedWeight(first + i, cubic));
        limbs.low |= (weight & 0xFF) << 8 * i;
        limbs.middle |= (weight >> 8 & 0xFF) << 8 * i;
        limbs.high |= (weight >> 16 & 0xFF) << 8 * i;
    }
    return limbs;
}

/// dp4a of unsigned pixels and signed weights, for which CUDA has no function.
__device__ __forceinline__ uint32_t addSignedProducts(uint32_t pixels, uint32_t weights,
                                                      uint32_t sum)
{
#ifdef __CUDA_ARCH__
    asm("dp4a.u32.s32 %0, %1, %2, %0;" : "+r"(sum) : "r"(pixels), "r"(weights));
    return sum;
#else
    return __dp4a(pixels, weights, sum) - 2 * __dp4a(pixels, weights & 0x80808080, 0U);
#endif
}

/// The weighted sum of `count` consecutive quads in shared memory, rounded to bytes. `count` must
/// be at least 1.
template <int Channels>
__device__ __forceinline__ Array<int, Channels> sumQuads(const uint32_t* quads,
                                                         const QuadWeights* weights, int count)
{
    Array<uint32_t, Channels> low{};
    Array<uint32_t, Channels> middle{};
    Array<uint32_t, Channels> high{};
    const auto add = [&](int q) {
        const QuadWeights limbs = weights[q];
#pragma unroll
        for (int c = 0; c < Channels; ++c) {
            const uint32_t pixels = quads[q * Channels + c];
            low[c] = __dp4a(pixels, limbs.low, low[c]);
            middle[c] = __dp4a(pixels, limbs.middle, middle[c]);
            high[c] = addSignedProducts(pixels, limbs.high, high[c]);
        }
    };
#pragma unroll
    for (int c = 0; c < Channels; ++c)
        low[c] = kPillowHalf;
    add(0);
#pragma unroll 1
    for (; count > 2; count -= 2, quads += 2 * Channels, weights += 2) {
        add(1);
        add(2);
    }
    if (count > 1)
        add(1);
    Array<int, Channels> bytes;
#pragma unroll
    for (int c = 0; c < Channels; ++c)
        bytes[c] = pillowByte(static_cast<int>(low[c] + (middle[c] << 8) + (high[c] << 16)));
    return bytes;
}

/// Deinterleaves the words of four pixels into a quad.
template <int Channels>
__device__ __forceinline__ Array<uint32_t, Channels> toQuad(const uint32_t* words)
{
    if constexpr (Channels == 1) {
        return {words[0]};
    } else {
        const uint32_t greensAndReds = permuteBytes(words[0], words[1], 0x5241);
        const uint32_t bluesAndGreens = permuteBytes(words[1], words[2], 0x6352);
        return {permuteBytes(words[0], bluesAndGreens, 0x5430),
                permuteBytes(greensAndReds, bluesAndGreens, 0x7610),
                permuteBytes(greensAndReds, words[2], 0x7432)};
    }
}

} // namespace cv::warpcv::device

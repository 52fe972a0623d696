// SPDX-License-Identifier: Apache-2.0
// Pillow's 8-bit weighted sums, computed with dp4a, four taps at a time.
//
// A weight has 24 bits and dp4a takes 8, so each weight is split into three 8-bit limbs, whose sums
// are combined at the end.
#pragma once

#include "inference/blob/kernels/pillow_window.cuh"
#include "inference/blob/kernels/quads.cuh"

namespace cv::warpcv::device {

/// A quad's weights, with a word for each limb. Only the high one is signed.
struct alignas(16) QuadWeights {
    uint32_t low, middle, high;
};

/// The weights of the four pixels from `first` on.
__device__ __forceinline__ QuadWeights quadWeights(const PillowWindow& window,
                                                   const PillowAxis& axis, int first)
{
    uint32_t weights[kQuad]{};
    window.weights.find(axis, window.span, first, weights);
    const Array<uint32_t, 4> limbs = toQuad<4>(weights);
    return {limbs[0], limbs[1], limbs[2]};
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

} // namespace cv::warpcv::device

// SPDX-License-Identifier: Apache-2.0
// A quad is four neighbouring 8-bit pixels, with one word for each channel.
#pragma once

#include "device/core/array.cuh"
#include "device/core/registers.cuh"

namespace cv::warpcv::device {

constexpr int kQuad = 4;

__device__ __forceinline__ int byteOf(uint32_t word, int index)
{
    return static_cast<int>(permuteBytes(word, 0, 0x4440 + index));
}

/// Deinterleaves the words of four pixels.
template <int Channels>
__device__ __forceinline__ Array<uint32_t, Channels> toQuad(const uint32_t* words)
{
    if constexpr (Channels == 1) {
        return {words[0]};
    } else if constexpr (Channels == 2) {
        return {permuteBytes(words[0], words[1], 0x6420), permuteBytes(words[0], words[1], 0x7531)};
    } else if constexpr (Channels == 3) {
        const uint32_t greensAndReds = permuteBytes(words[0], words[1], 0x5241);
        const uint32_t bluesAndGreens = permuteBytes(words[1], words[2], 0x6352);
        return {permuteBytes(words[0], bluesAndGreens, 0x5430),
                permuteBytes(greensAndReds, bluesAndGreens, 0x7610),
                permuteBytes(greensAndReds, words[2], 0x7432)};
    } else {
        Array<uint32_t, 4> quad;
#pragma unroll
        for (int c = 0; c < 4; c += 2) {
            const uint32_t selector = c == 0 ? 0x5140 : 0x7362;
            const uint32_t left = permuteBytes(words[0], words[1], selector);
            const uint32_t right = permuteBytes(words[2], words[3], selector);
            quad[c] = permuteBytes(left, right, 0x5410);
            quad[c + 1] = permuteBytes(left, right, 0x7632);
        }
        return quad;
    }
}

} // namespace cv::warpcv::device

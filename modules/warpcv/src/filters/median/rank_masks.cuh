// SPDX-License-Identifier: Apache-2.0
// Counts, for every window of a tile, how many of 1,024 pixels it holds.
//
// The pixels are in order of value, and each has a bit. Every column of the tile has a mask of the
// pixels that its windows reach, and so has every row. A window holds the pixels in both masks, so
// one instruction counts 32 of them. Its median is where that count passes half of its area.
#pragma once

#include "device/core/array.cuh"
#include "device/core/threads.cuh"
#include "device/core/warp_size.hpp"

namespace cv::warpcv::device {

/// A range of coordinates in a tile's source, where window i reaches from i to i + side - 1.
struct Reach {
    int first, last;
};

/// Every pixel counts once.
struct UnitWeights {
    __device__ static int of(int /*word*/, uint32_t bits) { return __popc(bits); }

    /// The index of the set bit that has `before` others below it.
    __device__ static int select(int /*word*/, uint32_t bits, int before)
    {
        int index = 0;
#pragma unroll
        for (int half = 16; half > 0; half /= 2) {
            const int lower = __popc(bits >> index & ((1U << half) - 1));
            if (before >= lower) {
                before -= lower;
                index += half;
            }
        }
        return index;
    }
};

class RankMasks {
public:
    static constexpr int kWords = kWarpLanes;
    static constexpr int kRanks = 32 * kWords;

    __host__ __device__ static constexpr int bytesFor(int cols, int rows)
    {
        return (cols + rows) * kStep * sizeof(uint32_t);
    }

    /// Where to keep a list's item, so that the lanes of build() read different banks.
    __host__ __device__ static constexpr int padded(int rank) { return rank + rank / 32; }

    __device__ RankMasks(int offset, int cols, int rows, int side)
        : offset_(offset), cols_(cols), rows_(rows), side_(side)
    {
    }

    /// The whole block must call this, with at least two warps. `place(rank, across, down)` sets
    /// the reaches of a pixel. It may read what was written to shared memory just before.
    template <class Place>
    __device__ __forceinline__ void build(int count, Place place) const
    {
        __syncthreads();
#pragma unroll 1
        for (int i = threadX(); i < (cols_ + rows_) * kStep / 4; i += blockWidth())
            sharedArray<uint4>(offset_)[i] = {0, 0, 0, 0};
        __syncthreads();
        const int word = threadX() % kWarpLanes;
        const int warp = threadX() / kWarpLanes;
#pragma unroll 2
        for (int bit = warp; bit < min(count - 32 * word, 32); bit += blockWidth() / kWarpLanes) {
            Reach across{};
            Reach down{};
            place(32 * word + bit, across, down);
            mark(line(0) + word, cols_, across, 1U << bit);
            mark(line(cols_) + word, rows_, down, 1U << bit);
        }
        __syncthreads();
        if (warp < 2)
            accumulate(line(warp * cols_) + word, warp == 0 ? cols_ : rows_);
        __syncthreads();
    }

    /// `before` is how many more pixels of window (x, y) come before its median. Returns the rank
    /// of the median if it is among these pixels. Otherwise subtracts their count, and returns -1.
    template <class Weights>
    __device__ __forceinline__ int advance(int x, int y, int& before, const Weights& weights) const
    {
        using Four = Pack<uint32_t, 4>;
        const auto* across = reinterpret_cast<const Four*>(line(x));
        const auto* down = reinterpret_cast<const Four*>(line(cols_ + y));
        uint32_t bits[4] = {};
        int counts[4] = {};
        int word = 0;
#pragma unroll 2
        for (; word < kWords; word += 4) {
            const Four columns = across[word / 4];
            const Four rows = down[word / 4];
#pragma unroll
            for (int i = 0; i < 4; ++i) {
                bits[i] = columns.elements[i] & rows.elements[i];
                counts[i] = weights.of(word + i, bits[i]);
            }
            const int count = counts[0] + counts[1] + counts[2] + counts[3];
            if (before < count)
                break;
            before -= count;
        }
        if (word == kWords)
            return -1;
#pragma unroll
        for (int i = 1; i < 4 && before >= counts[0]; ++i, ++word) {
            before -= counts[0];
            counts[0] = counts[i];
            bits[0] = bits[i];
        }
        return 32 * word + weights.select(word, bits[0], before);
    }

private:
    /// An odd number of chunks, so that neighbouring columns are read without bank conflicts.
    static constexpr int kStep = kWords + 4;

    __device__ uint32_t* line(int index) const
    {
        return sharedArray<uint32_t>(offset_) + index * kStep;
    }

    /// Notes only where the bit comes and goes, for accumulate().
    __device__ void mark(uint32_t* words, int lines, Reach reach, uint32_t bit) const
    {
        atomicAdd(words + max(reach.first - side_ + 1, 0) * kStep, bit);
        if (reach.last + 1 < lines)
            atomicAdd(words + (reach.last + 1) * kStep, 0U - bit);
    }

    __device__ static void accumulate(uint32_t* words, int lines)
    {
        uint32_t sum = 0;
#pragma unroll 8
        for (int i = 0; i < lines; ++i)
            words[i * kStep] = sum += words[i * kStep];
    }

    int offset_;
    int cols_, rows_;
    int side_;
};

} // namespace cv::warpcv::device

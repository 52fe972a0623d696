// SPDX-License-Identifier: Apache-2.0
// Ranks the keys that a block holds in registers. Equal keys get different ranks, in any order.
#pragma once

#include "device/collective/warp_sums.cuh"
#include "filters/median/keys.cuh"
#include "filters/median_network.cuh"

namespace cv::warpcv::device {

constexpr int kRankedPerThread = 16;
using Ranks = Array<int, kRankedPerThread>;

/// Ranks keys of 8 bits by counting them.
struct CountedRanks {
    static constexpr int kValues = 256;

    __host__ __device__ static constexpr int bytesFor(int /*keys*/)
    {
        return kValues * sizeof(int);
    }

    __device__ __forceinline__ static Ranks of(const Array<uint32_t, kRankedPerThread>& keys)
    {
        int* counts = sharedArray<int>();
        for (int i = threadX(); i < kValues; i += blockWidth())
            counts[i] = 0;
        __syncthreads();
        Ranks ranks;
#pragma unroll
        for (int i = 0; i < kRankedPerThread; ++i)
            ranks[i] = atomicAdd(counts + keys[i], 1);
        __syncthreads();
        if (threadX() < kWarpLanes) {
            constexpr int kEach = kValues / kWarpLanes;
            int* own = counts + threadX() * kEach;
            const auto counted = loadShared<Array<int, kEach>>(threadX() * kEach * sizeof(int));
            int sum = 0;
            for (const int count : counted.items)
                sum += count;
            sum = sumOfEarlierLanes(sum);
#pragma unroll
            for (int i = 0; i < kEach; sum += counted[i++])
                own[i] = sum;
        }
        __syncthreads();
#pragma unroll
        for (int i = 0; i < kRankedPerThread; ++i)
            ranks[i] += counts[keys[i]];
        return ranks;
    }
};

/// Ranks wider keys. It sorts a copy of them, which needs no payload, and then looks each one up.
/// The number of threads must be a power of two.
template <class Key>
class SortedRanks {
    using Keys = Array<Key, kRankedPerThread>;

public:
    __host__ __device__ static constexpr int bytesFor(int keys)
    {
        return padded(keys) * sizeof(Key) + keys * sizeof(uint16_t);
    }

    __device__ __forceinline__ static Ranks of(const Keys& keys)
    {
        const int count = blockWidth() * kRankedPerThread;
        auto* ties = sharedArray<uint32_t>(padded(count) * sizeof(Key));
        for (int i = threadX(); i < count / 2; i += blockWidth())
            ties[i] = 0;
        sort(keys, count);
        Ranks ranks{};
#pragma unroll 1
        for (int step = count / 2; step > 0; step /= 2) {
#pragma unroll
            for (int i = 0; i < kRankedPerThread; ++i)
                ranks[i] += at(ranks[i] + step - 1) < keys[i] ? step : 0;
        }
#pragma unroll
        for (int i = 0; i < kRankedPerThread; ++i) {
            const int shift = ranks[i] % 2 * 16;
            ranks[i] +=
                static_cast<int>(atomicAdd(ties + ranks[i] / 2, 1U << shift) >> shift & 0xFFFF);
        }
        return ranks;
    }

private:
    __host__ __device__ static constexpr int padded(int index)
    {
        return index + (index >> 4);
    }

    __device__ static Key& at(int index)
    {
        return sharedArray<Key>()[padded(index)];
    }

    /// A bitonic sort, which does four of its stages in registers for each trip through shared
    /// memory. Keys are inverted while they belong to a descending sequence.
    __device__ __forceinline__ static void sort(const Keys& keys, int count)
    {
        const int own = threadX() * kRankedPerThread;
        const auto inversion = [own](int length) { return (own & length) != 0 ? ~Key{0} : 0; };
        Keys held;
#pragma unroll
        for (int i = 0; i < kRankedPerThread; ++i)
            held[i] = keys[i] ^ inversion(kRankedPerThread);
        held = sorted<KeyOrder>(held);
#pragma unroll 1
        for (int length = kRankedPerThread;; length *= 2) {
#pragma unroll
            for (int i = 0; i < kRankedPerThread; ++i)
                at(own + i) = held[i] ^ inversion(length) ^ inversion(2 * length);
            __syncthreads();
            if (length == count)
                return;
#pragma unroll 1
            for (int stride = length / 8; stride > 1; stride /= kRankedPerThread) {
                const int first =
                    (threadX() & -stride) * kRankedPerThread + (threadX() & (stride - 1));
                held = mergedFrom(first, stride);
#pragma unroll
                for (int i = 0; i < kRankedPerThread; ++i)
                    at(first + i * stride) = held[i];
                __syncthreads();
            }
            // A stage that is repeated here changes nothing.
            held = mergedFrom(own, 1);
        }
    }

    __device__ __forceinline__ static Keys mergedFrom(int first, int stride)
    {
        Keys held;
#pragma unroll
        for (int i = 0; i < kRankedPerThread; ++i)
            held[i] = at(first + i * stride);
#pragma unroll
        for (int stage = 0; stage < 4; ++stage) {
            const int gap = kRankedPerThread / 2 >> stage;
#pragma unroll
            for (int i = 0; i < kRankedPerThread; ++i) {
                if ((i & gap) != 0)
                    continue;
                const Key least = KeyOrder::minimum(held[i], held[i + gap]);
                held[i + gap] = KeyOrder::maximum(held[i], held[i + gap]);
                held[i] = least;
            }
        }
        return held;
    }
};

} // namespace cv::warpcv::device

// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "arithm/histograms/histograms_launch.hpp"
#include "device/core/memory.cuh"
#include "device/core/threads.cuh"
#include "device/core/warp_size.hpp"

namespace cv::warpcv::device {

/// A block's privatised 8-bit histograms, at the start of shared memory. Each count has copies in
/// several banks, so that a warp's atomics seldom have bank conflicts, and with one channel never
/// do.
class SpreadCounts {
public:
    static constexpr int kWords = detail::kByteLevels * kWarpLanes;
    static constexpr size_t kBytes = kWords * sizeof(unsigned);

    /// Clears the counts. Every thread of the block must call this, and it ends with a barrier.
    __device__ explicit SpreadCounts(int channels)
        : copies_(kWarpLanes / (channels == 3 ? 4 : channels))
    {
        for (int i = threadX(); i < kWords / 4; i += blockWidth())
            reinterpret_cast<uint4*>(sharedBytes())[i] = {};
        __syncthreads();
    }

    /// This thread's copy of a channel's counts, for add().
    __device__ int copyFor(int channel) const
    {
        return channel * copies_ + (threadX() & (copies_ - 1));
    }

    __device__ static void add(int copy, int level)
    {
        atomicAdd(words() + level * kWarpLanes + copy, 1U);
    }

    /// Sums a count's copies, and must follow a barrier. To avoid bank conflicts, neighbouring
    /// lanes should ask for neighbouring levels.
    __device__ unsigned total(int channel, int level) const
    {
        unsigned sum = 0;
#pragma unroll 8
        for (int i = 0; i < copies_; ++i)
            sum += words()[level * kWarpLanes + channel * copies_ + ((i + level) & (copies_ - 1))];
        return sum;
    }

private:
    __device__ static unsigned* words()
    {
        return reinterpret_cast<unsigned*>(sharedBytes());
    }

    int copies_;
};

} // namespace cv::warpcv::device

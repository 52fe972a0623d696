// SPDX-License-Identifier: Apache-2.0
// The bounding box of a tile's source positions.
#pragma once

#include "device/core/threads.cuh"
#include "device/sampling/positions.cuh"

namespace cv::warpcv::device {

/// An inclusive bounding box, whose coordinates are results of biasedFloor().
struct alignas(16) PositionBounds {
    int left, top, right, bottom;

    __device__ static PositionBounds of(Position at)
    {
        return {biasedFloor(at.x), biasedFloor(at.y), biasedFloor(at.x), biasedFloor(at.y)};
    }

    __device__ PositionBounds with(const PositionBounds& other) const
    {
        return {min(left, other.left), min(top, other.top), max(right, other.right),
                max(bottom, other.bottom)};
    }

    /// Whether every position was small enough for its floor to be right.
    __device__ bool valid() const
    {
        constexpr int kLimit = 1 << 22;
        return min(left, top) > kFloorBias - kLimit && max(right, bottom) < kFloorBias + kLimit;
    }

    /// The union over a warp's 32 lanes, in which the bounds repeat every `Period` lanes.
    template <int Period = kWarpLanes>
    __device__ PositionBounds acrossWarp() const
    {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
        return {__reduce_min_sync(kEveryLane, left), __reduce_min_sync(kEveryLane, top),
                __reduce_max_sync(kEveryLane, right), __reduce_max_sync(kEveryLane, bottom)};
#else
        PositionBounds all = *this;
#pragma unroll
        for (int distance = 1; distance < Period; distance *= 2) {
            const auto other = [=](int value) {
                return __shfl_xor_sync(kEveryLane, value, distance);
            };
            all = all.with({other(all.left), other(all.top), other(all.right), other(all.bottom)});
        }
        return all;
#endif
    }

    /// The union over a block that is 32 threads wide. Uses kGatherScratchBytes of shared memory,
    /// and a barrier.
    __device__ PositionBounds acrossBlock() const
    {
        auto* ofWarp = reinterpret_cast<PositionBounds*>(sharedBytes());
        const PositionBounds own = acrossWarp();
        if (threadX() == 0)
            ofWarp[threadY()] = own;
        __syncthreads();
        return ofWarp[threadX() & (blockHeight() - 1)].acrossWarp<kMaxGatherThreads / kWarpLanes>();
    }
};

} // namespace cv::warpcv::device

// SPDX-License-Identifier: Apache-2.0
// Greedy suppression within one sorted batch, which has a candidate for each thread of the block.
//
// In a round the best 32 that are left settle among themselves, with a thread for each pair. The
// others then face those survivors, and whoever is left moves up.
#pragma once

#include "outputs/candidates.cuh"
#include "outputs/overlap.cuh"

namespace cv::warpcv::device {

struct RoundMemory {
    Box boxes[kBatchThreads];
    int groups[kBatchThreads];
    int ranks[kBatchThreads]; ///< The threads that they came from.
    int slots[kBatchThreads]; ///< By rank.
    int leftInWarp[kWarpLanes];
    uint32_t suppressors[kWarpLanes];
};

static_assert(kBatchThreads == kWarpLanes * kWarpLanes);

/// A bit for each of the first `count` lanes.
__device__ __forceinline__ uint32_t firstLanes(int count)
{
    return count >= kWarpLanes ? kEveryLane : (1U << count) - 1;
}

class Rounds {
public:
    __device__ Rounds(RoundMemory& memory, float threshold, const Box& box, int group, bool alive)
        : memory_(memory), threshold_(threshold), box_(box), group_(group), alive_(alive)
    {
    }

    /// For the whole block. Counts survivors in `kept` until that reaches `most`, and returns the
    /// slot of this thread's candidate, or INT_MAX.
    __device__ int run(int& kept, int most)
    {
        memory_.slots[threadX()] = INT_MAX;
#pragma unroll 1
        for (int left = moveUp(); left > 0 && kept < most; left = moveUp()) {
            const uint32_t survivors = settleBest(min(left, int{kWarpLanes}));
            if (warp() == 0 && (survivors >> lane() & 1) != 0)
                memory_.slots[rank_] = kept + __popc(survivors & firstLanes(lane()));
            kept += __popc(survivors);
            alive_ =
                warp() != 0 && threadX() < left &&
                !isSuppressed(box_, group_, memory_.boxes, memory_.groups, survivors, threshold_);
        }
        return memory_.slots[threadX()];
    }

private:
    __device__ static int lane()
    {
        return threadX() % kWarpLanes;
    }
    __device__ static int warp()
    {
        return threadX() / kWarpLanes;
    }

    __device__ static uint32_t vote(bool yes)
    {
        return __ballot_sync(kEveryLane, static_cast<int>(yes));
    }

    /// Hands the living to the first threads, in order, and returns their number.
    __device__ int moveUp()
    {
        const uint32_t living = vote(alive_);
        if (lane() == 0)
            memory_.leftInWarp[warp()] = __popc(living);
        __syncthreads();
        // Those of the earlier warps in the upper half, and all in the lower.
        const int counts = static_cast<int>(
            sumOfLanes(memory_.leftInWarp[lane()] * (lane() < warp() ? 0x10001U : 1U)));
        if (alive_) {
            const int place = (counts >> 16) + __popc(living & firstLanes(lane()));
            memory_.boxes[place] = box_;
            memory_.groups[place] = group_;
            memory_.ranks[place] = rank_;
        }
        __syncthreads();
        box_ = memory_.boxes[threadX()];
        group_ = memory_.groups[threadX()];
        rank_ = memory_.ranks[threadX()];
        return counts & 0xFFFF;
    }

    /// One survives if none of its suppressors does. Each vote gets at least one more right.
    __device__ uint32_t settleBest(int count) const
    {
        const uint32_t row = vote(
            lane() < warp() && warp() < count && memory_.groups[lane()] == memory_.groups[warp()] &&
            overlaps(memory_.boxes[warp()], memory_.boxes[lane()], threshold_));
        if (lane() == 0)
            memory_.suppressors[warp()] = row;
        __syncthreads();
        const uint32_t suppressors = memory_.suppressors[lane()];
        uint32_t survivors = firstLanes(count);
        for (uint32_t before = 0; survivors != before;) {
            before = survivors;
            survivors = vote(lane() < count && (suppressors & before) == 0);
        }
        return survivors;
    }

    RoundMemory& memory_;
    float threshold_;
    Box box_;
    int group_;
    int rank_ = threadX();
    bool alive_;
};

} // namespace cv::warpcv::device

// SPDX-License-Identifier: Apache-2.0
// Greedy non-maximum suppression within one sorted batch, with a candidate for each thread.
//
// Each round runs NMS on the best 32 remaining boxes, with a thread for each pair. The other boxes
// are then tested against the survivors, and those that remain are compacted for the next round.
#pragma once

#include "inference/postprocess/candidates.cuh"
#include "inference/postprocess/overlap.cuh"

namespace cv::warpcv::device {

struct RoundMemory {
    Box boxes[kBatchThreads];
    int groups[kBatchThreads];
    int ranks[kBatchThreads]; ///< Each box's index in the sorted batch.
    int slots[kBatchThreads]; ///< The output slots, indexed by rank.
    int aliveInWarp[kWarpLanes];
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
    __device__ Rounds(RoundMemory& memory, detail::OverlapLimit limit, const Box& box, int group,
                      bool alive)
        : memory_(memory), limit_(limit), box_(box), group_(group), alive_(alive)
    {
    }

    /// The whole block must call this. It adds survivors to `kept`, and stops once that is at least
    /// `maxKept`. Returns the output slot of this thread's candidate, or INT_MAX if it has none.
    __device__ int run(int& kept, int maxKept)
    {
        memory_.slots[threadX()] = INT_MAX;
#pragma unroll 1
        for (int remaining = compact(); remaining > 0 && kept < maxKept; remaining = compact()) {
            const uint32_t survivors = suppressAmongBest(min(remaining, int{kWarpLanes}));
            if (warp() == 0 && (survivors >> lane() & 1) != 0)
                memory_.slots[rank_] = kept + __popc(survivors & firstLanes(lane()));
            kept += __popc(survivors);
            alive_ = warp() != 0 && threadX() < remaining &&
                     !isSuppressed(box_, group_, memory_.boxes, memory_.groups, survivors, limit_);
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

    /// Stream compaction: packs the unsuppressed boxes into the lowest threads, in order, and
    /// returns their number.
    __device__ int compact()
    {
        const uint32_t aliveLanes = vote(alive_);
        if (lane() == 0)
            memory_.aliveInWarp[warp()] = __popc(aliveLanes);
        __syncthreads();
        // One sum gives the earlier warps' count in the high half, and the total in the low half.
        const int counts = static_cast<int>(
            sumOfLanes(memory_.aliveInWarp[lane()] * (lane() < warp() ? 0x10001U : 1U)));
        if (alive_) {
            const int place = (counts >> 16) + __popc(aliveLanes & firstLanes(lane()));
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

    /// Greedy NMS of the first `count` boxes, as a fixed point: a box survives if none of its
    /// suppressors does, and each ballot decides at least one more box. Returns a bit for each
    /// survivor.
    __device__ uint32_t suppressAmongBest(int count) const
    {
        const uint32_t row = vote(lane() < warp() && warp() < count &&
                                  memory_.groups[lane()] == memory_.groups[warp()] &&
                                  overlaps(memory_.boxes[warp()], memory_.boxes[lane()], limit_));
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
    detail::OverlapLimit limit_;
    Box box_;
    int group_;
    int rank_ = threadX();
    bool alive_;
};

} // namespace cv::warpcv::device

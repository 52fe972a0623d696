// SPDX-License-Identifier: Apache-2.0
// One lane's part of a path: its costs, and the census values that a walk along a row needs.
#pragma once

#include "device/core/array.cuh"
#include "device/core/registers.cuh"
#include "device/core/threads.cuh"
#include "device/core/warp_size.hpp"
#include "stereo/semi_global/semi_global_args.hpp"

namespace cv::warpcv::device {

constexpr uint32_t kBothHalves = 0x10001;

/// Costs of 16 bits. Word j holds those of disparities j and j + Run / 2 of a lane's run, so that
/// the neighbours of both are in the next word and the one before.
template <int Run>
using CostPairs = Array<uint32_t, Run / 2>;

/// A thread's place in its group.
struct GroupLane {
    int lanes, lane;

    __device__ explicit GroupLane(const SemiGlobalJob& job)
        : lanes(job.lanes), lane(threadX() & (lanes - 1))
    {
    }

    __device__ int groupInBlock() const { return threadX() / lanes; }
    __device__ bool isFirst() const { return lane == 0; }
    __device__ bool isLast() const { return lane == lanes - 1; }

    /// The minimum over the lanes of the group. The whole warp must call it.
    __device__ uint32_t minimum(uint32_t value) const
    {
        // A lane that has no partner at some distance meets itself, which saves a branch.
#pragma unroll
        for (int distance = 1; distance < kWarpLanes / 2; distance *= 2)
            value = min(value, __shfl_xor_sync(kEveryLane, value, distance & (lanes - 1)));
        if (lanes == kWarpLanes)
            value = min(value, __shfl_xor_sync(kEveryLane, value, kWarpLanes / 2));
        return value;
    }

    /// `mark` in each half of a word whose disparities lie past the last one.
    __device__ uint32_t markPadding(const SemiGlobalJob& job, uint32_t mark) const
    {
        const int remaining = job.disparities - lane * job.run;
        return (remaining > 0 ? 0 : mark) | (remaining > job.run / 2 ? 0 : mark << 16);
    }
};

template <int Run>
class Path {
public:
    static constexpr int kPairs = Run / 2;

    __device__ Path(const SemiGlobalJob& job, const GroupLane& group)
        : group_(group), smallPenalty_(job.smallPenalty * kBothHalves),
          largePenalty_(job.largePenalty * kBothHalves),
          padding_(pinned(group.markPadding(job, kOutOfReach))),
          edgeBelow_(pinned(group.isFirst() ? kOutOfReach * kBothHalves : 0)),
          edgeAbove_(pinned(group.isLast() ? kOutOfReach * kBothHalves : 0))
    {
    }

    __device__ const CostPairs<Run>& costs() const { return costs_; }

    __device__ void resumeFrom(const CostPairs<Run>& costs)
    {
        costs_ = costs;
        findLeast();
    }

    /// Moves to the next pixel, where `rightAt(j)` is the census for disparity j of the run. The
    /// whole warp must call it. With `starts`, the path forgets what came before.
    template <class RightAt>
    __device__ void step(uint32_t left, RightAt rightAt, bool starts)
    {
        const uint32_t anyJump = least_ + (starts ? 0 : largePenalty_);
        const uint32_t fromBelow = __shfl_up_sync(kEveryLane, costs_[kPairs - 1], 1) | edgeBelow_;
        const uint32_t fromAbove = __shfl_down_sync(kEveryLane, costs_[0], 1) | edgeAbove_;
        const uint32_t aboveLast = __byte_perm(costs_[0], fromAbove, 0x5432);
        uint32_t below = __byte_perm(fromBelow, costs_[kPairs - 1], 0x5432);
#pragma unroll
        for (int j = 0; j < kPairs; ++j) {
            const uint32_t above = j + 1 < kPairs ? costs_[(j + 1) % kPairs] : aboveLast;
            const uint32_t cheapest =
                __vminu2(__vminu2(below, above) + smallPenalty_, __vminu2(costs_[j], anyJump));
            const uint32_t own =
                __popc(left ^ rightAt(j)) + (__popc(left ^ rightAt(j + kPairs)) << 16);
            below = costs_[j];
            costs_[j] = cheapest + own + (padding_ - least_);
        }
        findLeast();
    }

    /// Narrow costs are stored as the bytes of word 2i plus 256 times word 2i + 1.
    __device__ void storeCosts(uint8_t* address, bool areWide) const
    {
        if (areWide)
            return storeAligned(address, costs_);
        Array<uint32_t, kPairs / 2> bytes;
#pragma unroll
        for (int i = 0; i < kPairs / 2; ++i)
            bytes[i] = costs_[2 * i] + (costs_[2 * i + 1] << 8);
        storeAligned(address, bytes);
    }

private:
    /// More than any real cost, and small enough to take a penalty without overflow.
    static constexpr uint32_t kOutOfReach = 0x4000;

    __device__ void findLeast()
    {
        uint32_t least = costs_[0];
#pragma unroll
        for (int j = 1; j < kPairs; ++j)
            least = __vminu2(least, costs_[j]);
        least_ = group_.minimum(min(least >> 16, least & 0xFFFF)) * kBothHalves;
    }

    GroupLane group_;
    uint32_t smallPenalty_, largePenalty_;
    uint32_t padding_, edgeBelow_, edgeAbove_;
    CostPairs<Run> costs_{};
    uint32_t least_ = 0; ///< Of the whole group, in both halves.
};

/// The census values for kWalkColumns steps along a row. It loads those of the next steps early.
template <int Run, int Direction>
class RowWindow {
public:
    /// `x` is the leftmost of the first columns.
    __device__ RowWindow(const SemiGlobalJob& job, const GroupLane& group, int x, int y)
        : nextLeftAt_(job.censusAt(0, x, y)),
          nextRightAt_(job.censusAt(1, x - group.lane * Run - (Direction > 0 ? 0 : Run), y))
    {
        const auto earlier = loadAligned<Array<uint32_t, Run>>(
            nextRightAt_ + (Direction > 0 ? -Run : kWalkColumns) * int{sizeof(uint32_t)});
#pragma unroll
        for (int i = 0; i < Run; ++i)
            right_[Direction > 0 ? kWalkColumns + i : i] = earlier[i];
        loadNext();
    }

    /// Call it before each kWalkColumns steps, including the first.
    __device__ void advance()
    {
        Array<uint32_t, Run + kWalkColumns> moved;
#pragma unroll
        for (int i = 0; i < Run; ++i)
            moved[Direction > 0 ? i : kWalkColumns + i] =
                right_[Direction > 0 ? kWalkColumns + i : i];
#pragma unroll
        for (int i = 0; i < kWalkColumns; ++i)
            moved[Direction > 0 ? Run + i : i] = nextRight_[i];
        right_ = moved;
        left_ = nextLeft_;
        loadNext();
    }

    /// `column` counts from the left, in either direction.
    __device__ void step(Path<Run>& path, int column, bool starts) const
    {
        path.step(
            left_[column], [&](int j) { return right_[Run + column - j]; }, starts);
    }

private:
    using Columns = Array<uint32_t, kWalkColumns>;

    __device__ void loadNext()
    {
        nextLeft_ = loadAligned<Columns>(nextLeftAt_);
        nextRight_ = loadAligned<Columns>(nextRightAt_);
        nextLeftAt_ += Direction * int{sizeof(Columns)};
        nextRightAt_ += Direction * int{sizeof(Columns)};
    }

    const uint8_t* nextLeftAt_;
    const uint8_t* nextRightAt_;
    Columns left_{}, nextLeft_{}, nextRight_{};
    Array<uint32_t, Run + kWalkColumns> right_{};
};

} // namespace cv::warpcv::device

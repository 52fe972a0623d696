// SPDX-License-Identifier: Apache-2.0
// One lane's part of a path: its costs, and the census values that a walk along a row needs.
#pragma once

#include "device/core/array.cuh"
#include "device/core/registers.cuh"
#include "device/core/threads.cuh"
#include "device/core/warp_size.hpp"
#include "runtime/visit_sizes.hpp"
#include "stereo/semi_global/semi_global_args.hpp"

namespace cv::warpcv::device {

/// Costs of 16 bits. Word j holds those of disparities j and j + Run / 2 of a lane's run, so that
/// the neighbours of both are in the next word and the one before.
template <int Run>
using CostPairs = Array<uint32_t, Run / 2>;

/// The lanes that follow one path, and this thread's place among them.
template <int Run, int Lanes>
struct LaneGroup {
    static constexpr int kRun = Run;
    static constexpr int kLanes = Lanes;
    static constexpr int kInWarp = kWarpLanes / Lanes;

    __device__ static int lane() { return static_cast<int>(threadIdx.x % Lanes); }
    __device__ static int inBlock() { return static_cast<int>(threadIdx.x / Lanes); }
    __device__ static bool isFirst() { return lane() == 0; }
    __device__ static bool isLast() { return lane() == Lanes - 1; }
    __device__ static int firstDisparity() { return lane() * Run; }

    /// The minimum over the lanes of the group. The whole warp must call it.
    __device__ static uint32_t minimum(uint32_t value)
    {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
        if constexpr (kInWarp == 1) {
            value = __reduce_min_sync(kEveryLane, value);
        } else if constexpr (kInWarp == 2) {
            // Reductions of half a warp would run one after the other.
            const bool isUpper = inBlock() % 2 != 0;
            const uint32_t lower = __reduce_min_sync(kEveryLane, isUpper ? UINT32_MAX : value);
            const uint32_t upper = __reduce_min_sync(kEveryLane, isUpper ? value : UINT32_MAX);
            value = isUpper ? upper : lower;
        } else
#endif
        {
#pragma unroll
            for (int distance = 1; distance < Lanes; distance *= 2)
                value = min(value, __shfl_xor_sync(kEveryLane, value, distance));
        }
        return value;
    }

    /// `mark` in each half of a word whose disparities lie past the last one.
    __device__ static uint32_t markPadding(const SemiGlobalJob& job, uint32_t mark)
    {
        const int remaining = job.disparities - firstDisparity();
        return (remaining > 0 ? 0 : mark) | (remaining > Run / 2 ? 0 : mark << 16);
    }
};

/// Calls `visit` with the job's LaneGroup.
template <class Visitor>
cudaError_t visitLaneGroup(const SemiGlobalJob& job, Visitor visit)
{
    if (job.lanes < kWarpLanes)
        return detail::visitConstant<4, 8, 16>(
            job.lanes, [&](auto lanes) { return visit(LaneGroup<8, decltype(lanes)::value>()); });
    return detail::visitConstant<8, 16, 32>(
        job.run, [&](auto run) { return visit(LaneGroup<decltype(run)::value, kWarpLanes>()); });
}

template <class Group>
class Path {
public:
    static constexpr int kPairs = Group::kRun / 2;
    using Costs = CostPairs<Group::kRun>;

    __device__ explicit Path(const SemiGlobalJob& job)
        : smallPenalty_(job.smallPenalties), largePenalty_(job.largePenalties),
          padding_(pinned(Group::markPadding(job, kOutOfReach))),
          edgeBelow_(pinned(Group::isFirst() ? kOutOfReach * kBothHalves : 0)),
          edgeAbove_(pinned(Group::isLast() ? kOutOfReach * kBothHalves : 0))
    {
    }

    __device__ const Costs& costs() const { return costs_; }

    __device__ void resumeFrom(const Costs& costs)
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
        const uint32_t rebase = pinned(padding_ - least_);
        uint32_t below = __byte_perm(fromBelow, costs_[kPairs - 1], 0x5432);
#pragma unroll
        for (int j = 0; j < kPairs; ++j) {
            const uint32_t above = j + 1 < kPairs ? costs_[(j + 1) % kPairs] : aboveLast;
            const uint32_t cheapest =
                __vminu2(__vminu2(below, above) + smallPenalty_, __vminu2(costs_[j], anyJump));
            const uint32_t own =
                __popc(left ^ rightAt(j)) + (__popc(left ^ rightAt(j + kPairs)) << 16);
            below = costs_[j];
            costs_[j] = cheapest + own + rebase;
        }
        findLeast();
    }

    /// Narrow costs are stored as the bytes of word 2i plus 256 times word 2i + 1.
    __device__ void storeCostsIf(bool stores, uint8_t* address, bool areWide) const
    {
        Array<uint32_t, kPairs / 2> bytes;
#pragma unroll
        for (int i = 0; i < kPairs / 2; ++i)
            bytes[i] = pinned(costs_[2 * i] + (costs_[2 * i + 1] << 8));
        // Two separate tests make predicated stores, and not branches.
        if (stores && areWide)
            storeStreaming(address, costs_);
        if (stores && !areWide)
            storeStreaming(address, bytes);
    }

private:
    /// More than any real cost, and small enough to take a penalty without overflow.
    static constexpr uint32_t kOutOfReach = 0x4000;

    /// Stores with the evict-first policy. The volumes are far larger than L2, and would otherwise
    /// push the census images out of it.
    template <int Words>
    __device__ static void storeStreaming(uint8_t* address, const Array<uint32_t, Words>& words)
    {
#ifdef __CUDA_ARCH__
        using Piece = std::conditional_t<Words == 2, uint2, uint4>;
        constexpr int kPieces = sizeof words / sizeof(Piece);
#pragma unroll
        for (int i = 0; i < kPieces; ++i)
            __stcs(reinterpret_cast<Piece*>(address) + i,
                   sameBits<Array<Piece, kPieces>>(words)[i]);
#else
        storeAligned(address, words);
#endif
    }

    __device__ void findLeast()
    {
        uint32_t least = costs_[0];
#pragma unroll
        for (int j = 1; j < kPairs; ++j)
            least = __vminu2(least, costs_[j]);
        least_ = Group::minimum(__vminu2(least, __byte_perm(least, 0, 0x1032)));
    }

    uint32_t smallPenalty_, largePenalty_;
    uint32_t padding_, edgeBelow_, edgeAbove_;
    Costs costs_{};
    uint32_t least_ = 0; ///< Of the whole group, in both halves.
};

/// The census values for kWalkColumns steps along a row. It loads those of the next steps early.
template <class Group, int Direction>
class RowWindow {
    static constexpr int kRun = Group::kRun;

public:
    /// `x` is the leftmost of the first columns.
    __device__ RowWindow(const SemiGlobalJob& job, int x, int y)
        : nextLeftAt_(job.censusAt(0, x, y)),
          nextRightAt_(job.censusAt(1, x - Group::firstDisparity() - (Direction > 0 ? 0 : kRun), y))
    {
        const auto earlier = loadAligned<Array<uint32_t, kRun>>(
            nextRightAt_ + (Direction > 0 ? -kRun : kWalkColumns) * int{sizeof(uint32_t)});
#pragma unroll
        for (int i = 0; i < kRun; ++i)
            right_[Direction > 0 ? kWalkColumns + i : i] = earlier[i];
        loadNext();
    }

    /// Call it before each kWalkColumns steps, including the first.
    __device__ void advance()
    {
        Array<uint32_t, kRun + kWalkColumns> moved;
#pragma unroll
        for (int i = 0; i < kRun; ++i)
            moved[Direction > 0 ? i : kWalkColumns + i] =
                right_[Direction > 0 ? kWalkColumns + i : i];
#pragma unroll
        for (int i = 0; i < kWalkColumns; ++i)
            moved[Direction > 0 ? kRun + i : i] = nextRight_[i];
        right_ = moved;
        left_ = nextLeft_;
        loadNext();
    }

    /// `column` counts from the left, in either direction.
    __device__ void step(Path<Group>& path, int column, bool starts) const
    {
        path.step(
            left_[column], [&](int j) { return right_[kRun + column - j]; }, starts);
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
    Array<uint32_t, kRun + kWalkColumns> right_{};
};

} // namespace cv::warpcv::device

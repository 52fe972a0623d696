// SPDX-License-Identifier: Apache-2.0
// Sums the paths' costs, and finds the cheapest disparity for each pixel of either image. A group
// of lanes takes one segment of a row.
#include "device/core/atomics.cuh"
#include "device/core/borders.cuh"
#include "device/core/dependent_launch.cuh"
#include "runtime/launch.cuh"
#include "runtime/visit_sizes.hpp"
#include "stereo/semi_global/path.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

/// A key has a summed cost in its high 16 bits and a disparity in its low ones, so the minimum key
/// has the lowest cost, and a tie goes to the smaller disparity.
template <int Run>
using Keys = Array<uint32_t, Run>;

/// A group reads this many pixels of the volumes at once.
template <int Run>
constexpr int kBatchColumns = 64 / Run;

/// The start of a warp's shared memory. The staged volumes follow.
template <int Run>
struct BatchResults {
    using Quads = Array<Word<16>, Run / 8>;

    Quads sums[kBatchColumns<Run>][kWarpLanes];
    uint32_t bestKeys[kBatchColumns<Run>][kWarpLanes / 2]; ///< UINT32_MAX if there is a rival.
};

/// Copies a group's next pixels of each volume to shared memory while it works on the last ones.
template <int Run>
class VolumeReader {
public:
    static constexpr int kColumns = kBatchColumns<Run>;
    using Sums = Array<CostPairs<Run>, kColumns>;

    __host__ __device__ static int bytesForVolume(const SemiGlobalJob& job)
    {
        return kWarpLanes * kColumns * job.runBytes;
    }

    /// It reads `columns` pixels from `costs` on.
    __device__ VolumeReader(const SemiGlobalJob& job, const GroupLane& group, const uint8_t* costs,
                            int columns)
        : job_(job), group_(group), next_(costs), remainingBytes_(columns * job.pixelBytes),
          staged_(int{sizeof(BatchResults<Run>)} +
                  (threadX() - group.lane) * kColumns * job.runBytes)
    {
        startCopies();
    }

    /// The sums of pixels that were not read are meaningless. The whole warp must call it.
    __device__ Sums nextSums()
    {
        finishCopiesToShared();
        __syncwarp();
        const Sums sums = job_.hasWideCosts
                              ? sumOf<CostPairs<Run>>([](const auto& run, int j) { return run[j]; })
                              : sumOf<Array<uint32_t, Run / 4>>([](const auto& run, int j) {
                                    return __byte_perm(run[j / 2], 0, j % 2 == 0 ? 0x4240 : 0x4341);
                                });
        __syncwarp();
        startCopies();
        return sums;
    }

private:
    __device__ void startCopies()
    {
        constexpr int kPiece = 16;
        const int bytes = kColumns * job_.pixelBytes;
#pragma unroll 1
        for (int offset = group_.lane * kPiece; offset < min(bytes, remainingBytes_);
             offset += group_.lanes * kPiece) {
            uint8_t* to = sharedBytes() + staged_ + offset;
            const uint8_t* from = next_ + offset;
#pragma unroll
            for (int volume = 0; volume < 7;
                 ++volume, to += bytesForVolume(job_), from += job_.volumeBytes) {
                if (volume == 3 && job_.paths == 4)
                    break;
                startCopyToShared(to, from);
            }
        }
        next_ += bytes;
        remainingBytes_ -= bytes;
    }

    template <class Stored, class PairOf>
    __device__ Sums sumOf(PairOf pairOf) const
    {
        Sums sums{};
        int volume = staged_ + group_.lane * int{sizeof(Stored)};
#pragma unroll 1
        for (int path = 1; path < job_.paths; ++path, volume += bytesForVolume(job_)) {
#pragma unroll
            for (int i = 0; i < kColumns; ++i) {
                const auto run = loadShared<Stored>(volume + i * job_.pixelBytes);
#pragma unroll
                for (int j = 0; j < Run / 2; ++j)
                    sums[i][j] += pairOf(run, j);
            }
        }
        return sums;
    }

    const SemiGlobalJob& job_;
    GroupLane group_;
    const uint8_t* next_;
    int remainingBytes_;
    int staged_; ///< The offset of the group's part of the first volume.
};

/// The best keys so far of the right image's pixels that the current left pixel could match. They
/// move to the next disparity at each step.
template <int Run>
class RightWinners {
public:
    __device__ RightWinners(uint8_t* row, int cols, const GroupLane& group)
        : row_(row), cols_(cols), group_(group)
    {
#pragma unroll
        for (uint32_t& key : best_.items)
            key = UINT32_MAX;
    }

    __device__ void add(int x, const Keys<Run>& keys)
    {
        const uint32_t carried = __shfl_up_sync(kEveryLane, best_[Run - 1], 1);
#pragma unroll
        for (int j = Run - 1; j > 0; --j)
            best_[j] = min(best_[j - 1], keys[j]);
        best_[0] = group_.isFirst() ? keys[0] : min(carried, keys[0]);
        if (group_.isLast())
            offer(x, Run - 1);
    }

    /// `x` is the last column that was added.
    __device__ void finish(int x) const
    {
#pragma unroll
        for (int j = 0; j < Run; ++j)
            offer(x, j);
    }

private:
    __device__ void offer(int x, int j) const
    {
        const int column = x - group_.lane * Run - j;
        if (within(column, cols_))
            atomicMin(contended<unsigned>(row_ + column * sizeof(unsigned)), best_[j]);
    }

    uint8_t* row_;
    int cols_;
    GroupLane group_;
    Keys<Run> best_;
};

/// Whether, in any lane of the group, a disparity that is not next to the best is nearly as cheap.
template <int Run>
__device__ bool hasRival(const SemiGlobalJob& job, const GroupLane& group, const Keys<Run>& keys,
                         uint32_t best)
{
    const int beforeBest = static_cast<int>(best & 0xFFFF) - 1 - group.lane * Run;
    uint32_t rival = UINT32_MAX;
#pragma unroll
    for (int j = 0; j < Run; ++j)
        rival = within(j - beforeBest, 3) ? rival : min(rival, keys[j]);
    const bool isClose =
        static_cast<float>(rival >> 16) * job.uniqueness < static_cast<float>(best >> 16);
    const unsigned ownGroup = kEveryLane >> (kWarpLanes - group.lanes) << (threadX() - group.lane);
    return (__ballot_sync(kEveryLane, isClose ? 1 : 0) & ownGroup) != 0;
}

/// The vertex of the parabola through the best cost and its neighbours.
template <int Run>
__device__ int subpixelOf(const SemiGlobalJob& job, uint32_t best, const uint16_t* sums)
{
    const auto disparity = static_cast<int>(best & 0xFFFF);
    if (disparity == 0 || disparity == job.disparities - 1)
        return disparity * kSubpixelSteps;
    const auto costOf = [&](unsigned d) -> int {
        return sums[d / Run * Run + d % (Run / 2) * 2 + d % Run / (Run / 2)];
    };
    const int below = costOf(disparity - 1);
    const int above = costOf(disparity + 1);
    // This is positive, because ties go to the smaller disparity, so `below` exceeds the best cost.
    const int bend = below + above - 2 * static_cast<int>(best >> 16);
    return disparity * kSubpixelSteps + ((below - above) * kSubpixelSteps + bend) / (2 * bend);
}

template <int Run>
class Segment {
public:
    /// A group that has no segment gets no columns.
    __device__ Segment(const SemiGlobalJob& job, const GroupLane& group, int y, int cols)
        : job_(job), group_(group), cols_(cols), padding_(pinned(group.markPadding(job, 0xFFFF))),
          leftRow_(job.leftWinners.row(y)), right_(job.rightWinners.row(y), cols, group)
    {
    }

    __device__ void choose(int x, int inBatch, CostPairs<Run> sums, const CostPairs<Run>& rightward)
    {
        const uint32_t absent = x < cols_ ? padding_ : UINT32_MAX;
        const unsigned first = group_.lane * Run;
        Keys<Run> keys;
        uint32_t best = UINT32_MAX;
#pragma unroll
        for (int j = 0; j < Run / 2; ++j) {
            sums[j] = (sums[j] + rightward[j]) | absent;
            keys[j] = (sums[j] << 16) + (first + j);
            keys[j + Run / 2] = (sums[j] & 0xFFFF0000) | (first + j + Run / 2);
            best = min(best, min(keys[j], keys[j + Run / 2]));
        }
        results().sums[inBatch][threadX()] = sameBits<typename BatchResults<Run>::Quads>(sums);
        right_.add(x, keys);
        best = group_.minimum(best);
        const bool isAmbiguous = hasRival<Run>(job_, group_, keys, best);
        if (group_.isFirst())
            results().bestKeys[inBatch][threadX() / 2] = isAmbiguous ? UINT32_MAX : best;
    }

    /// Writes the winners of the batch that starts at `x`, with a lane for each.
    __device__ void finishBatch(int x) const
    {
        __syncwarp();
        const int firstLane = threadX() - group_.lane;
#pragma unroll 1
        for (int i = group_.lane; i < min(kBatchColumns<Run>, cols_ - x); i += group_.lanes) {
            const uint32_t best = results().bestKeys[i][firstLane / 2];
            const auto* sums = reinterpret_cast<const uint16_t*>(&results().sums[i][firstLane]);
            storeAt(leftRow_, x + i,
                    best == UINT32_MAX ? kNoWinner
                                       : static_cast<uint16_t>(subpixelOf<Run>(job_, best, sums)));
        }
    }

    __device__ void finish(int lastColumn) const
    {
        right_.finish(lastColumn);
    }

private:
    __device__ static BatchResults<Run>& results()
    {
        return *sharedArray<BatchResults<Run>>();
    }

    const SemiGlobalJob& job_;
    GroupLane group_;
    int cols_;
    uint32_t padding_;
    uint8_t* leftRow_;
    RightWinners<Run> right_;
};

/// A block is one warp, so that its shared memory stays within any GPU's limit.
template <int Run>
__global__ void __launch_bounds__(kWarpLanes)
    winnersKernel(const __grid_constant__ SemiGlobalJob job)
{
    const GroupLane group(job);
    const int index =
        static_cast<int>(blockIdx.x) * (kWarpLanes / job.lanes) + group.groupInBlock();
    const int y = min(index / job.segments(), job.rows - 1);
    const int cols = index / job.segments() < job.rows ? job.cols : 0;
    const int first = index % job.segments() * kSegmentColumns;
    waitForPreviousKernel();

    VolumeReader<Run> volumes(job, group, job.costsAt(0, first, y),
                              min(max(cols - first, 0), kSegmentColumns));
    Path<Run> path(job, group);
    path.resumeFrom(loadAligned<CostPairs<Run>>(job.checkpoints +
                                                job.checkpointOffset(index % job.segments(), y) +
                                                group.lane * sizeof(CostPairs<Run>)));
    RowWindow<Run, 1> window(job, group, first, y);
    Segment<Run> segment(job, group, y, cols);
    // Every group of a warp must take the same number of steps.
    int steps = 0;
#pragma unroll 1
    for (; steps < min(kSegmentColumns, job.cols); steps += kWalkColumns) {
        window.advance();
#pragma unroll
        for (int done = 0; done < kWalkColumns; done += kBatchColumns<Run>) {
            const int x = first + steps + done;
            const auto sums = volumes.nextSums();
#pragma unroll
            for (int i = 0; i < kBatchColumns<Run>; ++i) {
                window.step(path, done + i, false);
                segment.choose(x + i, i, sums[i], path.costs());
            }
            segment.finishBatch(x);
        }
    }
    segment.finish(first + steps - 1);
}

} // namespace

cudaError_t launchWinners(const SemiGlobalJob& job, cudaStream_t stream)
{
    const dim3 grid(divideUp(job.segments() * job.rows, kWarpLanes / job.lanes));
    return visitConstant<8, 16, 32>(job.run, [&](auto run) {
        constexpr int kRun = decltype(run)::value;
        const size_t shared =
            sizeof(BatchResults<kRun>) + (job.paths - 1) * VolumeReader<kRun>::bytesForVolume(job);
        return launch<winnersKernel<kRun>>({grid, dim3(kWarpLanes), shared}, stream, job);
    });
}

} // namespace cv::warpcv::detail

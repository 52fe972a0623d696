// SPDX-License-Identifier: Apache-2.0
// Sums the paths' costs, and finds the cheapest disparity for each pixel of either image. A group
// of lanes takes one segment of a row.
#include "device/core/atomics.cuh"
#include "device/core/borders.cuh"
#include "device/core/dependent_launch.cuh"
#include "device/core/rounding.cuh"
#include "runtime/launch.cuh"
#include "stereo/semi_global/path.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

/// A key has a summed cost in its high 16 bits and a disparity in its low ones, so the minimum key
/// has the lowest cost, and a tie goes to the smaller disparity.
template <class Group>
using Keys = Array<uint32_t, Group::kRun>;

/// A group reads this many pixels of the volumes at once.
template <class Group>
constexpr int kBatchColumns = 64 / Group::kRun;

/// The start of a warp's shared memory. The staged volumes follow.
template <class Group>
struct BatchResults {
    using Quads = Array<Word<16>, Group::kRun / 8>;

    Quads sums[kBatchColumns<Group>][kWarpLanes];
    uint32_t bestKeys[kBatchColumns<Group>][Group::kInWarp]; ///< UINT32_MAX if there is a rival.
    uint32_t finishedRightKeys[kBatchColumns<Group>][Group::kInWarp];
};

/// Copies a group's next pixels of each volume to shared memory while it works on the last ones.
template <class Group>
class VolumeReader {
public:
    static constexpr int kColumns = kBatchColumns<Group>;
    static constexpr int kPairs = Group::kRun / 2;
    using Sums = Array<CostPairs<Group::kRun>, kColumns>;

    __host__ __device__ static int bytesForVolume(const SemiGlobalJob& job)
    {
        return kWarpLanes * kColumns * job.runBytes;
    }

    /// It reads `columns` pixels from `costs` on.
    __device__ VolumeReader(const SemiGlobalJob& job, const uint8_t* costs, int columns)
        : job_(job), next_(costs), remainingBytes_(columns * job.pixelBytes),
          staged_(int{sizeof(BatchResults<Group>)} +
                  (threadX() - Group::lane()) * kColumns * job.runBytes)
    {
        startCopies();
    }

    /// The sums of pixels that were not read are meaningless. The whole warp must call it.
    __device__ Sums nextSums()
    {
        finishCopiesToShared();
        __syncwarp();
        const Sums sums = job_.hasWideCosts ? sumOfWide() : sumOfNarrow();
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
        for (int offset = Group::lane() * kPiece; offset < min(bytes, remainingBytes_);
             offset += Group::kLanes * kPiece) {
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

    /// Calls `add` with each pixel's index and each of its stored runs.
    template <class Stored, class Add>
    __device__ void forEachRun(Add add) const
    {
        const auto addVolumes = [&](int begin, int end) {
#pragma unroll
            for (int i = 0; i < kColumns; ++i) {
                const int first =
                    staged_ + Group::lane() * int{sizeof(Stored)} + i * job_.pixelBytes;
#pragma unroll
                for (int volume = begin; volume < end; ++volume)
                    add(i, loadShared<Stored>(first + volume * kWarpLanes * kColumns *
                                                          int{sizeof(Stored)}));
            }
        };
        addVolumes(0, 3);
        if (job_.paths == 8)
            addVolumes(3, 7);
    }

    __device__ Sums sumOfWide() const
    {
        Sums sums{};
        forEachRun<CostPairs<Group::kRun>>([&](int i, const auto& run) {
#pragma unroll
            for (int j = 0; j < kPairs; ++j)
                sums[i][j] += run[j];
        });
        return sums;
    }

    /// It sums whole words and their odd bytes. The difference is the sum of the even bytes.
    __device__ Sums sumOfNarrow() const
    {
        Sums sums{};
        forEachRun<Array<uint32_t, kPairs / 2>>([&](int i, const auto& run) {
#pragma unroll
            for (int j = 0; j < kPairs; ++j)
                sums[i][j] += j % 2 == 0 ? run[j / 2] : __byte_perm(run[j / 2], 0, 0x4341);
        });
#pragma unroll
        for (auto& pixel : sums.items) {
#pragma unroll
            for (int j = 0; j < kPairs; j += 2)
                pixel[j] -= pixel[j + 1] << 8;
        }
        return sums;
    }

    const SemiGlobalJob& job_;
    const uint8_t* next_;
    int remainingBytes_;
    int staged_; ///< The offset of the group's part of the first volume.
};

/// The best keys so far of the right image's pixels that the current left pixel could match. They
/// move to the next disparity at each step.
template <class Group>
class RightWinners {
public:
    __device__ RightWinners(uint8_t* row, int cols) : row_(row), cols_(cols)
    {
#pragma unroll
        for (uint32_t& key : best_.items)
            key = UINT32_MAX;
    }

    /// Returns the key that no later left pixel can change. Only the last lane has that.
    __device__ uint32_t add(const Keys<Group>& keys)
    {
        const uint32_t carried = __shfl_up_sync(kEveryLane, best_[Group::kRun - 1], 1);
#pragma unroll
        for (int j = Group::kRun - 1; j > 0; --j)
            best_[j] = min(best_[j - 1], keys[j]);
        best_[0] = Group::isFirst() ? keys[0] : min(carried, keys[0]);
        return best_[Group::kRun - 1];
    }

    /// `x` is the last column that was added.
    __device__ void finish(int x) const
    {
#pragma unroll
        for (int j = 0; j < Group::kRun; ++j)
            offer(x - Group::firstDisparity() - j, best_[j]);
    }

    __device__ void offer(int column, uint32_t key) const
    {
        if (within(column, cols_))
            atomicMin(contended<unsigned>(row_ + column * sizeof(unsigned)), key);
    }

private:
    uint8_t* row_;
    int cols_;
    Keys<Group> best_;
};

/// Whether, in any lane of the group, a disparity that is not next to the best is nearly as cheap.
template <class Group>
__device__ bool hasRival(const SemiGlobalJob& job, const Keys<Group>& keys, uint32_t best)
{
    using Bits = std::conditional_t<(Group::kRun < 32), uint32_t, uint64_t>;
    const unsigned afterBest = (best & 0xFFFF) + 1 - Group::firstDisparity();
    const auto nearBest = static_cast<uint32_t>(Bits{7} << min(afterBest, Group::kRun + 2U) >> 2);
    uint32_t rival = UINT32_MAX;
#pragma unroll
    for (int j = 0; j < Group::kRun; ++j) {
        if ((nearBest >> j & 1) == 0)
            rival = min(rival, keys[j]);
    }
    const bool isClose = wholeToFloat(rival >> 16) * job.uniqueness < wholeToFloat(best >> 16);
    const unsigned ownGroup = kEveryLane >> (kWarpLanes - Group::kLanes)
                                                << (threadX() - Group::lane());
    return (__ballot_sync(kEveryLane, isClose ? 1 : 0) & ownGroup) != 0;
}

/// The vertex of the parabola through the best cost and its neighbours.
template <class Group>
__device__ int subpixelOf(const SemiGlobalJob& job, uint32_t best, const uint16_t* sums)
{
    const auto disparity = static_cast<int>(best & 0xFFFF);
    if (disparity == 0 || disparity == job.disparities - 1)
        return disparity * kSubpixelSteps;
    const auto costOf = [&](unsigned d) -> int {
        return sums[d / Group::kRun * Group::kRun + d % (Group::kRun / 2) * 2 +
                    d % Group::kRun / (Group::kRun / 2)];
    };
    const int below = costOf(disparity - 1);
    const int above = costOf(disparity + 1);
    // This is positive, because ties go to the smaller disparity, so `below` exceeds the best cost.
    const int bend = below + above - 2 * static_cast<int>(best >> 16);
    return disparity * kSubpixelSteps + ((below - above) * kSubpixelSteps + bend) / (2 * bend);
}

template <class Group>
class Segment {
public:
    /// A group that has no segment gets no columns.
    __device__ Segment(const SemiGlobalJob& job, int y, int cols)
        : job_(job), cols_(cols), padding_(pinned(Group::markPadding(job, 0xFFFF))),
          leftRow_(job.leftWinners.row(y)), right_(job.rightWinners.row(y), cols)
    {
    }

    __device__ void choose(int x, int inBatch, CostPairs<Group::kRun> sums,
                           const CostPairs<Group::kRun>& rightward)
    {
        const uint32_t absent = x < cols_ ? padding_ : UINT32_MAX;
        const unsigned first = Group::firstDisparity();
        Keys<Group> keys;
        uint32_t best = UINT32_MAX;
#pragma unroll
        for (int j = 0; j < Group::kRun / 2; ++j) {
            sums[j] = (sums[j] + rightward[j]) | absent;
            keys[j] = (sums[j] << 16) + (first + j);
            keys[j + Group::kRun / 2] = (sums[j] & 0xFFFF0000) | (first + j + Group::kRun / 2);
            best = min(best, min(keys[j], keys[j + Group::kRun / 2]));
        }
        results().sums[inBatch][threadX()] = sameBits<typename BatchResults<Group>::Quads>(sums);
        const uint32_t finished = right_.add(keys);
        best = Group::minimum(best);
        const bool isAmbiguous = hasRival<Group>(job_, keys, best);
        if (Group::isLast()) {
            results().bestKeys[inBatch][Group::inBlock()] = isAmbiguous ? UINT32_MAX : best;
            results().finishedRightKeys[inBatch][Group::inBlock()] = finished;
        }
    }

    /// Writes the winners of the batch that starts at `x`, with a lane for each.
    __device__ void finishBatch(int x) const
    {
        __syncwarp();
        const int firstLane = threadX() - Group::lane();
#pragma unroll 1
        for (int i = Group::lane(); i < kBatchColumns<Group>; i += Group::kLanes) {
            right_.offer(x + i - (Group::kRun * Group::kLanes - 1),
                         results().finishedRightKeys[i][Group::inBlock()]);
            if (x + i >= cols_)
                continue;
            const uint32_t best = results().bestKeys[i][Group::inBlock()];
            const auto* sums = reinterpret_cast<const uint16_t*>(&results().sums[i][firstLane]);
            storeAt(leftRow_, x + i,
                    best == UINT32_MAX
                        ? kNoWinner
                        : static_cast<uint16_t>(subpixelOf<Group>(job_, best, sums)));
        }
    }

    __device__ void finish(int lastColumn) const
    {
        right_.finish(lastColumn);
    }

private:
    __device__ static BatchResults<Group>& results()
    {
        return *sharedArray<BatchResults<Group>>();
    }

    const SemiGlobalJob& job_;
    int cols_;
    uint32_t padding_;
    uint8_t* leftRow_;
    RightWinners<Group> right_;
};

/// A block is one warp, so that its shared memory stays within any GPU's limit.
template <class Group>
__global__ void __launch_bounds__(kWarpLanes)
    winnersKernel(const __grid_constant__ SemiGlobalJob job)
{
    const int index = static_cast<int>(blockIdx.x) * Group::kInWarp + Group::inBlock();
    const int y = min(index / job.segments(), job.rows - 1);
    const int cols = index / job.segments() < job.rows ? job.cols : 0;
    const int first = index % job.segments() * kSegmentColumns;
    waitForPreviousKernel();

    VolumeReader<Group> volumes(job, job.costsAt(0, first, y),
                                min(max(cols - first, 0), kSegmentColumns));
    Path<Group> path(job);
    path.resumeFrom(loadAligned<CostPairs<Group::kRun>>(
        job.checkpoints + job.checkpointOffset(index % job.segments(), y) +
        Group::lane() * sizeof(CostPairs<Group::kRun>)));
    RowWindow<Group, 1> window(job, first, y);
    Segment<Group> segment(job, y, cols);
    // Every group of a warp must take the same number of steps.
    int steps = 0;
#pragma unroll 1
    for (; steps < min(kSegmentColumns, job.cols); steps += kWalkColumns) {
        window.advance();
#pragma unroll
        for (int done = 0; done < kWalkColumns; done += kBatchColumns<Group>) {
            const int x = first + steps + done;
            const auto sums = volumes.nextSums();
#pragma unroll
            for (int i = 0; i < kBatchColumns<Group>; ++i) {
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
    return visitLaneGroup(job, [&](auto group) {
        using Group = decltype(group);
        const size_t shared = sizeof(BatchResults<Group>) +
                              (job.paths - 1) * VolumeReader<Group>::bytesForVolume(job);
        return launch<winnersKernel<Group>>({grid, dim3(kWarpLanes), shared}, stream, job);
    });
}

} // namespace cv::warpcv::detail

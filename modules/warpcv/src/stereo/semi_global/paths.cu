// SPDX-License-Identifier: Apache-2.0
// Follows every path in one launch. The blocks for rows come first, since their paths are longest.
#include "device/core/borders.cuh"
#include "device/core/dependent_launch.cuh"
#include "runtime/launch.cuh"
#include "runtime/visit_sizes.hpp"
#include "stereo/semi_global/path.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

struct PathsJob : SemiGlobalJob {
    int rowBlocks, columnBlocks, diagonalBlocks; ///< For each direction.
    int gap;                                     ///< The groups in a warp.

    /// Word i of a staged row lies here. The gaps spread the lanes of a warp over all the banks.
    __device__ int stagedPlace(int i) const { return i + i / kWarpLanes * gap; }
};

/// The rows of the census that a block stages at once: the left image's words, and then the
/// right's.
template <int Run>
struct Staging {
    static constexpr int kRows = 64 / Run;
    static constexpr int kLeftWords = kPathThreads / 2;
    static constexpr int kRowBytes = (kLeftWords + (kWarpLanes + 2) * Run + 4) * sizeof(uint32_t);
    static constexpr int kBytes = kRows * kRowBytes;
};

template <int Run>
__device__ void walkLeft(const PathsJob& job, const GroupLane& group, int y)
{
    const bool stores = y < job.rows && group.lane * Run < job.disparities;
    y = min(y, job.rows - 1);
    const int first = (job.cols - 1) / kWalkColumns * kWalkColumns;
    Path<Run> path(job, group);
    RowWindow<Run, -1> window(job, group, first, y);
    uint8_t* costs = job.costsAt(0, first + kWalkColumns, y) + group.lane * job.runBytes;
    for (int x = first; x >= 0; x -= kWalkColumns) {
        window.advance();
#pragma unroll
        for (int i = kWalkColumns - 1; i >= 0; --i) {
            window.step(path, i, x + i >= job.cols - 1);
            costs -= job.pixelBytes;
            if (stores && x + i < job.cols)
                path.storeCosts(costs, job.hasWideCosts);
        }
    }
}

template <int Run>
__device__ void leaveCheckpoints(const PathsJob& job, const GroupLane& group, int y)
{
    Path<Run> path(job, group);
    RowWindow<Run, 1> window(job, group, 0, min(y, job.rows - 1));
    for (int segment = 0;; ++segment) {
        if (y < job.rows)
            storeAligned(job.checkpoints + job.checkpointOffset(segment, y) +
                             group.lane * sizeof(CostPairs<Run>),
                         path.costs());
        if (segment == job.segments() - 1)
            return;
#pragma unroll 1
        for (int x = 0; x < kSegmentColumns; x += kWalkColumns) {
            window.advance();
#pragma unroll
            for (int i = 0; i < kWalkColumns; ++i)
                window.step(path, i, false);
        }
    }
}

/// The neighbouring paths of a block that go up or down, straight or diagonally.
class Bundle {
public:
    __device__ Bundle(const PathsJob& job, int block) : job_(job)
    {
        const bool isStraight = block < 2 * job.columnBlocks;
        const int inKind = isStraight ? block : block - 2 * job.columnBlocks;
        const int directions = isStraight ? 2 : 4;
        const int direction = inKind % directions;
        volume = (isStraight ? 1 : 3) + direction;
        dy = direction % 2 == 0 ? 1 : -1;
        origin_ = inKind / directions * job.groups;
        end = job.rows;
        if (isStraight)
            return;
        dx = direction < 2 ? 1 : -1;
        origin_ -= dx > 0 ? job.rows - 1 : 0;
        // Only the steps at which some path is inside the image are taken.
        begin = max(dx > 0 ? 1 - job.groups - origin_ : origin_ - job.cols + 1, 0);
        end = min(dx > 0 ? job.cols - origin_ : origin_ + job.groups, end);
    }

    /// The first path's pixel at a step.
    __device__ int xAt(int step) const { return origin_ + dx * step; }
    __device__ int yAt(int step) const { return dy > 0 ? step : job_.rows - 1 - step; }

    /// Starts to copy the census values for the next steps into shared memory, a row to a warp.
    template <int Run>
    __device__ void stage(int first, int buffer) const
    {
        constexpr int kWord = sizeof(uint32_t);
        const int lane = threadX() % kWarpLanes;
        const auto copy = [&](uint8_t* to, const uint8_t* from, int words, int gap) {
            to += lane * kWord;
            from += lane * kWord;
#pragma unroll 1
            for (int word = lane; word < words;
                 word += kWarpLanes, to += (kWarpLanes + gap) * kWord, from += kWarpLanes * kWord)
                startCopyToShared<uint32_t>(to, from);
        };
#pragma unroll 1
        for (int i = threadX() / kWarpLanes; i < min(Staging<Run>::kRows, end - first);
             i += kPathThreads / kWarpLanes) {
            uint8_t* row = sharedBytes() + buffer + i * Staging<Run>::kRowBytes;
            const int x = xAt(first + i);
            copy(row, job_.censusAt(0, x, yAt(first + i)), job_.groups, 0);
            copy(row + Staging<Run>::kLeftWords * kWord,
                 job_.censusAt(1, x - job_.span() + 1, yAt(first + i)),
                 job_.span() + job_.groups - 1, job_.gap);
        }
    }

    int volume = 0;
    int dx = 0, dy = 0;
    int begin = 0, end = 0;

private:
    const PathsJob& job_;
    int origin_ = 0;
};

template <int Run>
__device__ void walkAcrossRows(const PathsJob& job, const GroupLane& group, const Bundle& bundle)
{
    using Rows = Staging<Run>;
    const int own = group.groupInBlock();
    // Of the right census for each disparity, and then of the left one, in the buffer that is read.
    Array<int, Run + 1> offsets;
#pragma unroll
    for (int j = 0; j <= Run; ++j) {
        const int word =
            j == Run
                ? own
                : Rows::kLeftWords + job.stagedPlace(own + job.span() - 1 - group.lane * Run - j);
        offsets[j] = pinned(word * int{sizeof(uint32_t)});
    }
    const int storedColumns = pinned(group.lane * Run < job.disparities ? job.cols : 0);
    const ptrdiff_t stride = pinned((ptrdiff_t{bundle.dy} * job.cols + bundle.dx) * job.pixelBytes);
    int x = bundle.xAt(bundle.begin) + own;
    uint8_t* costs =
        job.costsAt(bundle.volume, x, bundle.yAt(bundle.begin)) + group.lane * job.runBytes;

    Path<Run> path(job, group);
    bundle.stage<Run>(bundle.begin, 0);
    for (int first = bundle.begin, other = Rows::kBytes; first < bundle.end; first += Rows::kRows) {
        finishCopiesToShared();
        __syncthreads();
        bundle.stage<Run>(first + Rows::kRows, other);
#pragma unroll
        for (int i = 0; i < Rows::kRows; ++i) {
            if (first + i >= bundle.end)
                return;
            const auto staged = [&](int j) {
                return loadShared<uint32_t>(offsets[j] + i * Rows::kRowBytes);
            };
            path.step(staged(Run), staged, !within(x - bundle.dx, job.cols));
            if (within(x, storedColumns))
                path.storeCosts(costs, job.hasWideCosts);
            x += bundle.dx;
            costs += stride;
        }
#pragma unroll
        for (int& offset : offsets.items)
            offset = pinned(offset + 2 * other - Rows::kBytes);
        other = Rows::kBytes - other;
    }
}

template <int Run>
__global__ void __launch_bounds__(kPathThreads) pathsKernel(const __grid_constant__ PathsJob job)
{
    const GroupLane group(job);
    const auto block = static_cast<int>(blockIdx.x);
    const int y = block % job.rowBlocks * job.groups + group.groupInBlock();
    waitForPreviousKernel();
    if (block < job.rowBlocks)
        walkLeft<Run>(job, group, y);
    else if (block < 2 * job.rowBlocks)
        leaveCheckpoints<Run>(job, group, y);
    else
        walkAcrossRows<Run>(job, group, Bundle(job, block - 2 * job.rowBlocks));
}

} // namespace

cudaError_t launchPaths(const SemiGlobalJob& job, cudaStream_t stream)
{
    const PathsJob paths{job, divideUp(job.rows, job.groups), divideUp(job.cols, job.groups),
                         job.paths == 8 ? divideUp(job.cols + job.rows - 1, job.groups) : 0,
                         kWarpLanes / job.lanes};
    const dim3 grid(2 * paths.rowBlocks + 2 * paths.columnBlocks + 4 * paths.diagonalBlocks);
    return visitConstant<8, 16, 32>(job.run, [&](auto run) {
        constexpr int kRun = decltype(run)::value;
        return launch<pathsKernel<kRun>>(
            withoutOverlap({grid, dim3(kPathThreads), 2 * Staging<kRun>::kBytes}), stream, paths);
    });
}

} // namespace cv::warpcv::detail

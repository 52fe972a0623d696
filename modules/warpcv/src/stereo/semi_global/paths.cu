// SPDX-License-Identifier: Apache-2.0
// Follows every path in one launch. The blocks for rows come first, since their paths are longest.
#include "device/core/borders.cuh"
#include "device/core/dependent_launch.cuh"
#include "runtime/launch.cuh"
#include "stereo/semi_global/path.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

struct PathsJob : SemiGlobalJob {
    int rowBlocks, columnBlocks, diagonalBlocks; ///< For each direction.
};

/// The rows of the census that a block stages at once: the left image's words, and then the
/// right's.
template <class Group>
struct Staging {
    static constexpr int kRows = std::max(64 / Group::kRun, kPathThreads / kWarpLanes);
    static constexpr int kPaths = kPathThreads / Group::kLanes;
    static constexpr int kSpan = Group::kRun * Group::kLanes;
    static constexpr int kRightWords = kSpan + kPaths - 1;

    /// The offset of right word i. The gaps spread the lanes of a warp over all the banks.
    __host__ __device__ static constexpr int rightOffset(int i)
    {
        return (kPaths + i + i / kWarpLanes * Group::kInWarp) * int{sizeof(uint32_t)};
    }

    static constexpr int kRowBytes = rightOffset(kRightWords);
    static constexpr int kBytes = kRows * kRowBytes;
};

/// Most batches of steps are plain: their costs are narrow, and no path starts or leaves the image.
/// Those get their own copy of the code, which saves a tenth of the instructions.
template <class Batch>
__device__ __forceinline__ void takeBatch(bool isPlain, Batch batch)
{
    if (isPlain)
        batch(std::true_type());
    else
        batch(std::false_type());
}

template <class Group>
__device__ void walkLeft(const PathsJob& job, int y)
{
    const bool stores = y < job.rows && Group::firstDisparity() < job.disparities;
    y = min(y, job.rows - 1);
    const int first = (job.cols - 1) / kWalkColumns * kWalkColumns;
    Path<Group> path(job);
    RowWindow<Group, -1> window(job, first, y);
    uint8_t* costs = job.costsAt(0, first + kWalkColumns, y) + Group::lane() * job.runBytes;
    for (int x = first; x >= 0; x -= kWalkColumns) {
        window.advance();
        takeBatch(!job.hasWideCosts && x < first, [&](auto kind) {
            constexpr bool kPlain = decltype(kind)::value;
#pragma unroll
            for (int i = kWalkColumns - 1; i >= 0; --i) {
                window.step(path, i, !kPlain && x + i >= job.cols - 1);
                costs -= job.pixelBytes;
                path.storeCostsIf(stores && (kPlain || x + i < job.cols), costs,
                                  !kPlain && job.hasWideCosts);
            }
        });
    }
}

template <class Group>
__device__ void leaveCheckpoints(const PathsJob& job, int y)
{
    Path<Group> path(job);
    RowWindow<Group, 1> window(job, 0, min(y, job.rows - 1));
    for (int segment = 0;; ++segment) {
        if (y < job.rows)
            storeAligned(job.checkpoints + job.checkpointOffset(segment, y) +
                             Group::lane() * sizeof(CostPairs<Group::kRun>),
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

struct Steps {
    int first, count;
};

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
        const int turn = inKind / directions;
        // The middle diagonals are the longest, so they start first.
        const int fromMiddle = turn % 2 == 0 ? turn / 2 : -(turn + 1) / 2;
        origin_ = (isStraight ? turn : job.diagonalBlocks / 2 + fromMiddle) * job.groups;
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

    /// The steps at which one of the paths is inside the image.
    __device__ Steps stepsOf(int path) const
    {
        const int x = origin_ + path;
        if (dx == 0)
            return {0, x < job_.cols ? end : 0};
        const int entry = dx > 0 ? -x : x - job_.cols + 1;
        return {max(entry, 0), max(min(entry + job_.cols, end) - max(entry, 0), 0)};
    }

    int volume = 0;
    int dx = 0, dy = 0;
    int begin = 0, end = 0;

private:
    const PathsJob& job_;
    int origin_ = 0;
};

/// Copies the census values of a bundle's steps into shared memory, a row to a warp.
template <class Group>
class CensusCopier {
    using Rows = Staging<Group>;
    static constexpr int kWord = sizeof(uint32_t);
    static constexpr int kWarps = kPathThreads / kWarpLanes;

public:
    __device__ CensusCopier(const PathsJob& job, const Bundle& bundle)
        : toLeft_(job.censusAt(0, Rows::kSpan - 1, 0) - job.censusAt(1, 0, 0)),
          stride_(pinned(kWarps * (bundle.dy * static_cast<ptrdiff_t>(job.census[1].step) +
                                   bundle.dx * kWord))),
          inBuffer_(pinned(threadX() / kWarpLanes * Rows::kRowBytes + lane() * kWord))
    {
        const int step = min(bundle.begin + threadX() / kWarpLanes, bundle.end - 1);
        remaining_ = bundle.end - step;
        right_ = job.censusAt(1, bundle.xAt(step) + lane() - Rows::kSpan + 1, bundle.yAt(step));
    }

    /// Starts the copies for the next batch of steps. Past the last step, a warp repeats its last
    /// row.
    __device__ void start(int buffer)
    {
        uint8_t* row = sharedBytes() + buffer + inBuffer_;
#pragma unroll
        for (int turn = 0; turn < Rows::kRows; turn += kWarps) {
            copyRow(row + turn * Rows::kRowBytes);
            if (turn + kWarps < remaining_)
                right_ += stride_;
        }
        remaining_ -= Rows::kRows;
    }

private:
    __device__ static int lane()
    {
        return threadX() % kWarpLanes;
    }

    __device__ void copyRow(uint8_t* row) const
    {
        if (lane() < Rows::kPaths)
            startCopyToShared<uint32_t>(row, right_ + toLeft_);
#pragma unroll
        for (int word = 0; word < Rows::kRightWords; word += kWarpLanes) {
            if (word + kWarpLanes <= Rows::kRightWords || word + lane() < Rows::kRightWords)
                startCopyToShared<uint32_t>(row + Rows::rightOffset(word), right_ + word * kWord);
        }
    }

    ptrdiff_t toLeft_; ///< From the first right word of a row to the first left one.
    ptrdiff_t stride_;
    int inBuffer_;
    const uint8_t* right_;
    int remaining_;
};

template <class Group>
__device__ void walkAcrossRows(const PathsJob& job, const Bundle& bundle)
{
    using Rows = Staging<Group>;
    constexpr int kRun = Group::kRun;
    const int own = Group::inBlock();
    // Of the right census for each disparity, and then of the left one, in the buffer that is read.
    Array<int, kRun + 1> offsets;
#pragma unroll
    for (int j = 0; j < kRun; ++j)
        offsets[j] = pinned(Rows::rightOffset(own + Rows::kSpan - 1 - Group::firstDisparity() - j));
    offsets[kRun] = pinned(own * int{sizeof(uint32_t)});
    const Steps inside = bundle.stepsOf(own);
    const bool stores = Group::firstDisparity() < job.disparities;
    const ptrdiff_t stride = pinned((ptrdiff_t{bundle.dy} * job.cols + bundle.dx) * job.pixelBytes);
    uint8_t* costs =
        job.costsAt(bundle.volume, bundle.xAt(bundle.begin) + own, bundle.yAt(bundle.begin)) +
        Group::lane() * job.runBytes;

    Path<Group> path(job);
    CensusCopier<Group> copier(job, bundle);
    copier.start(0);
    for (int first = bundle.begin, other = Rows::kBytes; first < bundle.end; first += Rows::kRows) {
        finishCopiesToShared();
        __syncthreads();
        copier.start(other);
        const int taken = first - inside.first;
        const bool isPlain = !job.hasWideCosts && taken > 0 && taken + Rows::kRows <= inside.count;
        takeBatch(__ballot_sync(kEveryLane, isPlain ? 1 : 0) == kEveryLane, [&](auto kind) {
            constexpr bool kPlain = decltype(kind)::value;
#pragma unroll
            for (int i = 0; i < Rows::kRows; ++i) {
                const auto staged = [&](int j) {
                    return loadShared<uint32_t>(offsets[j] + i * Rows::kRowBytes);
                };
                path.step(staged(kRun), staged, !kPlain && taken == -i);
                path.storeCostsIf(stores && (kPlain || within(taken + i, inside.count)), costs,
                                  !kPlain && job.hasWideCosts);
                costs += stride;
            }
        });
#pragma unroll
        for (int& offset : offsets.items)
            offset = pinned(offset + 2 * other - Rows::kBytes);
        other = Rows::kBytes - other;
    }
    finishCopiesToShared();
}

template <class Group>
__global__ void __launch_bounds__(kPathThreads) pathsKernel(const __grid_constant__ PathsJob job)
{
    const auto block = static_cast<int>(blockIdx.x);
    const int y = block % job.rowBlocks * job.groups + Group::inBlock();
    waitForPreviousKernel();
    if (block < job.rowBlocks)
        walkLeft<Group>(job, y);
    else if (block < 2 * job.rowBlocks)
        leaveCheckpoints<Group>(job, y);
    else
        walkAcrossRows<Group>(job, Bundle(job, block - 2 * job.rowBlocks));
}

} // namespace

cudaError_t launchPaths(const SemiGlobalJob& job, cudaStream_t stream)
{
    const PathsJob paths{job, divideUp(job.rows, job.groups), divideUp(job.cols, job.groups),
                         job.paths == 8 ? divideUp(job.cols + job.rows - 1, job.groups) : 0};
    const dim3 grid(2 * paths.rowBlocks + 2 * paths.columnBlocks + 4 * paths.diagonalBlocks);
    return visitLaneGroup(job, [&](auto group) {
        using Group = decltype(group);
        return launch<pathsKernel<Group>>(
            withoutOverlap({grid, dim3(kPathThreads), 2 * Staging<Group>::kBytes}), stream, paths);
    });
}

} // namespace cv::warpcv::detail

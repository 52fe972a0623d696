// SPDX-License-Identifier: Apache-2.0
// Class maps that are larger than their cells, and whose projection neither rotates nor shears.
//
// A warp takes 32 columns. Consecutive rows that lie between the same two rows of cells form a run,
// along which a class's scores are blends of the same two numbers. For each run the warp stages
// those cells in shared memory, many classes at a time, so that it seldom waits for a load.
#include "device/core/array.cuh"
#include "device/core/dependent_launch.cuh"
#include "device/core/registers.cuh"
#include "device/core/threads.cuh"
#include "device/core/warp_size.hpp"
#include "inference/postprocess/back_projection.cuh"
#include "inference/postprocess/map_tiles.cuh"
#include "runtime/launch.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kClassTileWidth = 128;
constexpr int kLongestRun = 12;
constexpr int kStagedClasses = 24;

constexpr int kBatch = 3; ///< The classes in one turn of the innermost loop.

/// The odd length avoids bank conflicts.
struct StagedCell {
    float scores[kStagedClasses + 1];
};

struct StagedCells {
    StagedCell rows[2][kWarpLanes];
    StagedCell zeros; ///< This stands in for a cell of weight 0, which might hold an infinity.
};

/// The multiply-add only copies the index. It runs on the float pipes, which are twice as wide as
/// the one that compares and selects.
__device__ __forceinline__ void keepIfBetter(float score, float index, float& best, float& chosen)
{
#ifdef __CUDA_ARCH__
    asm("{ .reg .pred better; setp.gt.f32 better, %1, %2; @better fma.rn.f32 %0, %0, 0f00000000, "
        "%3; }"
        : "+f"(chosen)
        : "f"(score), "f"(best), "f"(index));
#else
    chosen = score > best ? index : chosen;
#endif
    best = fmaxf(best, score);
}

/// Equals mix() if `b` is 0 wherever its weight is.
struct Blend {
    float firstWeight, secondWeight;

    __device__ float operator()(float a, float b) const
    {
        return fmaf(b, secondWeight, __fmul_rn(a, firstWeight));
    }
};

/// The best class so far in each of a thread's rows.
struct Winners {
    float best[kLongestRun];
    float chosen[kLongestRun]; ///< As tagged() gives it.
};

/// A normal float whose low bits are the index.
__device__ __forceinline__ float tagged(int index)
{
    return __uint_as_float(kWholeFloatsBits + index);
}

__device__ __forceinline__ int lane()
{
    return threadX() % kWarpLanes;
}

template <class T>
__device__ __forceinline__ T inLane(T value, int index)
{
    return __shfl_sync(UINT32_MAX, value, index);
}

template <bool IsFloat32>
class ClassColumns {
public:
    __device__ ClassColumns(const MapsJob& job, const Cells& cells, StagedCells& staged, unsigned x,
                            int top)
        : job_(job), cells_(cells), image_(job.images[blockIdx.y]), staged_(staged), x_(x),
          top_(top), rows_(min(job.tileRows, image_.dst.rows - top)),
          across_(cellsAlong(image_, 0, static_cast<int>(x), job.nearest)),
          laneRow_(cellsAlong(image_, 1, top + min(lane(), rows_ - 1), job.nearest)),
          left_(min(inLane(across_.first, 0), inLane(across_.first, kWarpLanes - 1))),
          right_(max(inLane(across_.second, 0), inLane(across_.second, kWarpLanes - 1)))
    {
    }

    __device__ void write() const
    {
        if (lane() < kStagedClasses)
            staged_.zeros.scores[lane()] = 0;
        const uint32_t key = laneRow_.covered ? 1U * laneRow_.first + laneRow_.second : UINT32_MAX;
        const bool endsRun = __shfl_down_sync(UINT32_MAX, key, 1) != key || lane() >= rows_ - 1;
        const uint32_t ends = __ballot_sync(UINT32_MAX, static_cast<int>(endsRun));
#pragma unroll 1
        for (int row = 0, count = 0; row < rows_; row += count) {
            count = min(__ffs(static_cast<int>(ends >> row)), int{kLongestRun});
            writeRun(row, count);
        }
    }

private:
    /// The lanes cover eight columns of both rows, and the even or the odd classes. Beyond the last
    /// class the scores are NaN, which never wins.
    __device__ void stage(const CellPair& down, int firstClass) const
    {
        constexpr int kColumns = kWarpLanes / 4;
        const int side = lane() / kColumns % 2;
        const int parity = lane() / kColumns / 2;
        const int classes = cells_.planes - firstClass - parity;
        const uint8_t* plane =
            cells_.data + blockIdx.y * cells_.imageStep + (firstClass + parity) * cells_.planeStep;
#pragma unroll 1
        for (int x = left_ + lane() % kColumns; x <= right_; x += kColumns) {
            const uint8_t* cell = cellOf(cells_, plane, x, side == 0 ? down.first : down.second);
            uint32_t bits[kStagedClasses / 2];
#pragma unroll
            for (int c = 0; c < kStagedClasses; c += 2, cell = pinned(cell + 2 * cells_.planeStep))
                bits[c / 2] = c < classes ? load<ValueBits<IsFloat32>>(cell) : UINT32_MAX;
#pragma unroll
            for (int c = 0; c < kStagedClasses; c += 2)
                staged_.rows[side][x - left_].scores[c + parity] =
                    valueOf<IsFloat32>(bits[c / 2], cells_.depth);
        }
    }

    /// Compares the staged classes in a run of `rows` rows, which is rounded up to an even number.
    template <int Rows>
    __device__ void compare(int rows, const CellPair& down, const Blend (&blends)[kLongestRun],
                            int firstClass, Winners& winners) const
    {
        if constexpr (Rows > 2) {
            if (rows <= Rows - 2)
                return compare<Rows - 2>(rows, down, blends, firstClass, winners);
        }
        const Blend across{1 - across_.fraction, across_.fraction};
        const float* corners[4];
#pragma unroll
        for (int i = 0; i < 4; ++i) {
            const bool unused = (i % 2 == 1 && across_.second == across_.first) ||
                                (i / 2 == 1 && down.second == down.first);
            corners[i] =
                (unused ? staged_.zeros : staged_.rows[i / 2][across_.first - left_ + i % 2])
                    .scores;
        }
        const int count = min(cells_.planes - firstClass, int{kStagedClasses});
#pragma unroll 1
        for (int first = 0; first < count; first += kBatch) {
#pragma unroll
            for (int i = 0; i < kBatch; ++i) {
                const int c = first + i;
                const float upper = across(corners[0][c], corners[1][c]);
                const float lower = across(corners[2][c], corners[3][c]);
#pragma unroll
                for (int j = 0; j < Rows; ++j)
                    keepIfBetter(blends[j](upper, lower), tagged(firstClass + c), winners.best[j],
                                 winners.chosen[j]);
            }
        }
    }

    __device__ void writeRun(int row, int count) const
    {
        const CellPair down{inLane(laneRow_.first, row), inLane(laneRow_.second, row), 0,
                            inLane(static_cast<int>(laneRow_.covered), row) != 0};
        Blend blends[kLongestRun];
        Winners winners;
#pragma unroll
        for (int j = 0; j < kLongestRun; ++j) {
            blends[j] = {inLane(1 - laneRow_.fraction, row + j),
                         inLane(laneRow_.fraction, row + j)};
            winners.best[j] = -INFINITY;
            winners.chosen[j] = tagged(0);
        }
#pragma unroll 1
        for (int first = 0; down.covered && first < cells_.planes; first += kStagedClasses) {
            __syncwarp();
            stage(down, first);
            __syncwarp();
            compare<kLongestRun>(count, down, blends, first, winners);
        }
        if (x_ < static_cast<unsigned>(image_.dst.cols))
            storeRun(row, count, down.covered && across_.covered, winners);
    }

    __device__ void storeRun(int row, int count, bool covered, const Winners& winners) const
    {
        const uint32_t outside = pinned(static_cast<uint32_t>(job_.outside));
        const size_t step = pinned(image_.dst.step);
        visitDepths<uint8_t, uint16_t>(job_.depth, [&](auto element) {
            uint8_t* to = image_.dst.row(top_ + row) + x_ * sizeof element;
#pragma unroll
            for (int j = 0; j < kLongestRun; ++j, to += step) {
                if (j < count)
                    store(to, static_cast<decltype(element)>(
                                  covered ? __float_as_uint(winners.chosen[j]) : outside));
            }
        });
    }

    const MapsJob& job_;
    const Cells& cells_;
    const BackProjection& image_;
    StagedCells& staged_;
    unsigned x_;
    int top_, rows_;
    CellPair across_;
    CellPair laneRow_; ///< Each lane holds the cells of one of the tile's rows.
    int left_, right_; ///< The first and last columns of cells under the warp.
};

template <bool IsFloat32>
__global__ void __launch_bounds__(kClassTileWidth, 4)
    classesKernel(const __grid_constant__ MapsJob job)
{
    __shared__ StagedCells staged[kClassTileWidth / kWarpLanes];
    // This must be a copy: see mapsKernel.
    const Cells cells = job.cells;
    const Image& dst = job.images[blockIdx.y].dst;
    const MapTile tile(dst, kClassTileWidth, job.tileRows);
    const unsigned x = tile.x + threadIdx.x;
    waitForPreviousKernel();
    if (tile.y < static_cast<size_t>(dst.rows) && x - lane() < static_cast<unsigned>(dst.cols))
        ClassColumns<IsFloat32>(job, cells, staged[threadX() / kWarpLanes], x,
                                static_cast<int>(tile.y))
            .write();
}

} // namespace

cudaError_t launchUprightClasses(const MapsJob& job, cudaStream_t stream)
{
    const LaunchShape shape{gridOfMaps(job, kClassTileWidth, job.tileRows), dim3(kClassTileWidth),
                            0};
    return job.cells.depth == DEPTH_32F ? launch<classesKernel<true>>(shape, stream, job)
                                        : launch<classesKernel<false>>(shape, stream, job);
}

} // namespace cv::warpcv::detail

// SPDX-License-Identifier: Apache-2.0
// Planes and class maps whose projection neither rotates nor shears, which is the usual case. A
// thread takes several rows of one column, and they share its work along that axis.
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

constexpr int kTileWidth = 128;
constexpr int kPlaneRows = 4;

/// The cells of the block's image. This must be a copy: see mapsKernel.
__device__ Cells cellsOfImage(const MapsJob& job)
{
    Cells cells = job.cells;
    cells.data = pinned(cells.data + blockIdx.y * cells.imageStep);
    return cells;
}

/// The four cells around a pixel, in any plane.
template <bool IsFloat32>
class Corners {
    using Bits = ValueBits<IsFloat32>;

public:
    using Loaded = Array<uint32_t, 4>;

    Corners() = default;

    __device__ Corners(const Cells& cells, const CellPair& across, int upper, int lower)
        : hasRight_(across.second != across.first), hasLower_(lower != upper)
    {
        const uint32_t rowStep = static_cast<uint32_t>(cells.rowStep) / sizeof(Bits);
        const uint32_t cellStep = static_cast<uint32_t>(cells.cellStep) / sizeof(Bits);
#pragma unroll
        for (int i = 0; i < 4; ++i) {
            indices_[i] = pinned((i < 2 ? upper : lower) * rowStep +
                                 (i % 2 == 0 ? across.first : across.second) * cellStep);
        }
    }

    /// A cell of weight 0 is not read, and keeps its value in `loaded`.
    __device__ void load(const Cells& cells, uint32_t plane, Loaded& loaded) const
    {
        const uint8_t* first =
            pinned(cells.data + size_t{plane} * static_cast<uint32_t>(cells.planeStep));
#pragma unroll
        for (int i = 0; i < 4; ++i) {
            if ((i % 2 == 0 || hasRight_) && (i < 2 || hasLower_))
                loaded[i] = loadAt<Bits>(first, pinned(indices_[i]));
        }
    }

private:
    uint32_t indices_[4]{};
    bool hasRight_ = false;
    bool hasLower_ = false;
};

template <bool IsFloat32>
__global__ void __launch_bounds__(kTileWidth, 8) planesKernel(const __grid_constant__ MapsJob job)
{
    const Cells cells = cellsOfImage(job);
    const BackProjection& image = job.images[blockIdx.y];
    const Image& dst = image.dst;
    const MapTile tile(dst, kTileWidth, kPlaneRows);
    const unsigned x = tile.x + threadIdx.x;
    waitForPreviousKernel();
    if (x >= static_cast<unsigned>(dst.cols) || tile.y >= static_cast<size_t>(dst.rows))
        return;
    const auto top = static_cast<int>(tile.y);
    const int rows = min(dst.rows - top, int{kPlaneRows});
    const CellPair across = cellsAlong(image, 0, static_cast<int>(x), job.nearest);
    CellPair down[kPlaneRows];
    Corners<IsFloat32> corners[kPlaneRows];
#pragma unroll
    for (int j = 0; j < kPlaneRows; ++j) {
        down[j] = cellsAlong(image, 1, top + min(j, rows - 1), job.nearest);
        corners[j] = {cells, across, down[j].first, down[j].second};
    }
    typename Corners<IsFloat32>::Loaded loaded[kPlaneRows]{};
#pragma unroll 1
    for (unsigned c = blockIdx.z; c < static_cast<unsigned>(cells.planes); c += gridDim.z) {
#pragma unroll
        for (int j = 0; j < kPlaneRows; ++j)
            corners[j].load(cells, c, loaded[j]);
#pragma unroll
        for (int j = 0; j < kPlaneRows; ++j) {
            const auto cell = [&](int i) { return valueOf<IsFloat32>(loaded[j][i], cells.depth); };
            const float value = mix(mix(cell(0), cell(1), across.fraction),
                                    mix(cell(2), cell(3), across.fraction), down[j].fraction);
            if (j < rows)
                store(dst.row(c * dst.rows + top + j) + x * sizeof(float),
                      across.covered && down[j].covered ? value : job.outside);
        }
    }
}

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

/// Equals mix() if `b` is 0 wherever its weight is, as the cells that were not read are.
struct Blend {
    float firstWeight, secondWeight;

    __device__ float operator()(float a, float b) const
    {
        return fmaf(b, secondWeight, __fmul_rn(a, firstWeight));
    }
};

/// A warp's part of a class map. Consecutive rows that lie between the same two rows of cells form
/// a run. A class's scores along it are a blend of the same two numbers, which are computed once.
template <bool IsFloat32>
class ClassColumns {
    static constexpr int kLongestRun = 12;
    static constexpr int kBatch = 3; ///< The classes whose loads are in flight together.

public:
    __device__ ClassColumns(const MapsJob& job, const Cells& cells, unsigned x, int top)
        : job_(job), cells_(cells), image_(job.images[blockIdx.y]), x_(x), top_(top),
          rows_(min(job.tileRows, image_.dst.rows - top)),
          across_(cellsAlong(image_, 0, static_cast<int>(x), job.nearest)),
          laneRow_(cellsAlong(image_, 1, top + min(lane(), rows_ - 1), job.nearest))
    {
    }

    __device__ void write() const
    {
        prefetchCells();
        const uint32_t key = laneRow_.covered ? 1U * laneRow_.first + laneRow_.second : UINT32_MAX;
        const bool endsRun = __shfl_down_sync(UINT32_MAX, key, 1) != key || lane() >= rows_ - 1;
        const uint32_t ends = __ballot_sync(UINT32_MAX, static_cast<int>(endsRun));
#pragma unroll 1
        for (int row = 0, count = 0; row < rows_; row += count) {
            count = min(__ffs(static_cast<int>(ends >> row)), int{kLongestRun});
            if (count > 8)
                writeRun<kLongestRun>(row, count);
            else if (count > 4)
                writeRun<8>(row, count);
            else if (count > 2)
                writeRun<4>(row, count);
            else
                writeRun<2>(row, count);
        }
    }

private:
    __device__ static int lane()
    {
        return threadX() % kWarpLanes;
    }

    /// The runs read a few classes at a time, and would otherwise wait for DRAM at each.
    __device__ void prefetchCells() const
    {
        const int left = __shfl_sync(UINT32_MAX, across_.first, 0);
        const int right = __shfl_sync(UINT32_MAX, across_.second, kWarpLanes - 1);
        const int top = __shfl_sync(UINT32_MAX, laneRow_.first, 0);
        const int bottom = __shfl_sync(UINT32_MAX, laneRow_.second, kWarpLanes - 1);
#pragma unroll 1
        for (int c = lane(); c < cells_.planes; c += kWarpLanes) {
            const uint8_t* plane = cells_.data + c * cells_.planeStep;
#pragma unroll 1
            for (int y = min(top, bottom); y <= max(top, bottom); ++y) {
                prefetch(cellOf(cells_, plane, left, y));
                prefetch(cellOf(cells_, plane, right, y));
            }
        }
    }

    template <int MaxRows>
    __device__ void writeRun(int row, int count) const
    {
        const auto inRow = [=](auto value, int j) {
            return __shfl_sync(UINT32_MAX, value, row + j);
        };
        const Corners<IsFloat32> corners(cells_, across_, inRow(laneRow_.first, 0),
                                         inRow(laneRow_.second, 0));
        const bool covered = inRow(static_cast<int>(laneRow_.covered), 0) != 0 && across_.covered;
        const Blend across{1 - across_.fraction, across_.fraction};
        const int initial = pinned(covered ? 0 : static_cast<int>(job_.outside));
        Blend down[MaxRows];
        float best[MaxRows];
        float chosen[MaxRows];
#pragma unroll
        for (int j = 0; j < MaxRows; ++j) {
            down[j] = {inRow(1 - laneRow_.fraction, j), inRow(laneRow_.fraction, j)};
            best[j] = -INFINITY;
            chosen[j] = tagged(initial);
        }
        if (x_ >= static_cast<unsigned>(image_.dst.cols))
            return;
        const int classes = covered ? cells_.planes : 0;
        typename Corners<IsFloat32>::Loaded loaded[kBatch]{};
#pragma unroll 1
        for (int first = 0; first < classes; first += kBatch) {
            // The last class may be repeated, since a tie changes nothing.
#pragma unroll
            for (int i = 0; i < kBatch; ++i)
                corners.load(cells_, min(first + i, cells_.planes - 1), loaded[i]);
#pragma unroll
            for (int i = 0; i < kBatch; ++i) {
                const auto cell = [&](int k) {
                    return valueOf<IsFloat32>(loaded[i][k], cells_.depth);
                };
                const float upper = across(cell(0), cell(1));
                const float lower = across(cell(2), cell(3));
#pragma unroll
                for (int j = 0; j < MaxRows; ++j)
                    keepIfBetter(down[j](upper, lower), tagged(first + i), best[j], chosen[j]);
            }
        }
        visitDepths<uint8_t, uint16_t>(job_.depth, [&](auto element) {
            uint8_t* to = image_.dst.row(top_ + row) + x_ * sizeof element;
#pragma unroll
            for (int j = 0; j < MaxRows; ++j, to += image_.dst.step) {
                if (j < count)
                    store(to, static_cast<decltype(element)>(__float_as_uint(chosen[j])));
            }
        });
    }

    /// A normal float whose low bits are the index.
    __device__ static float tagged(int index)
    {
        return __uint_as_float(kWholeFloatsBits + index);
    }

    const MapsJob& job_;
    const Cells& cells_;
    const BackProjection& image_;
    unsigned x_;
    int top_, rows_;
    CellPair across_;
    CellPair laneRow_; ///< Each lane holds the cells of one of the tile's rows.
};

template <bool IsFloat32>
__global__ void __launch_bounds__(kTileWidth, 4) classesKernel(const __grid_constant__ MapsJob job)
{
    const Cells cells = cellsOfImage(job);
    const Image& dst = job.images[blockIdx.y].dst;
    const MapTile tile(dst, kTileWidth, job.tileRows);
    waitForPreviousKernel();
    if (tile.y < static_cast<size_t>(dst.rows))
        ClassColumns<IsFloat32>(job, cells, tile.x + threadIdx.x, static_cast<int>(tile.y)).write();
}

} // namespace

cudaError_t launchUprightPlanes(const MapsJob& job, int planeGroups, cudaStream_t stream)
{
    LaunchShape shape{gridOfMaps(job, kTileWidth, kPlaneRows), dim3(kTileWidth), 0};
    shape.grid.z = planeGroups;
    return job.cells.depth == DEPTH_32F ? launch<planesKernel<true>>(shape, stream, job)
                                        : launch<planesKernel<false>>(shape, stream, job);
}

cudaError_t launchUprightClasses(const MapsJob& job, cudaStream_t stream)
{
    const LaunchShape shape{gridOfMaps(job, kTileWidth, job.tileRows), dim3(kTileWidth), 0};
    return job.cells.depth == DEPTH_32F ? launch<classesKernel<true>>(shape, stream, job)
                                        : launch<classesKernel<false>>(shape, stream, job);
}

} // namespace cv::warpcv::detail

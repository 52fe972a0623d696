// SPDX-License-Identifier: Apache-2.0
// The pixels that a thread of an iterative solver keeps in registers. A block takes a tile with a
// halo, which shrinks with each iteration, so that several iterations need one pass over memory.
#pragma once

#include "optflow/pixels.cuh"

namespace cv::warpcv::device {

constexpr int kPatchWidth = 2;
constexpr int kPatchHeight = 4;
constexpr int kSolverTileWidth = kPatchWidth * kWarpLanes;

using PatchRow = Pack<float, kPatchWidth>;

struct PatchValues {
    PatchRow rows[kPatchHeight];

    __device__ __forceinline__ float& operator()(int x, int y) { return rows[y].elements[x]; }
    __device__ __forceinline__ float operator()(int x, int y) const { return rows[y].elements[x]; }
};

/// Each warp takes a band of the tile. The halo must be even.
template <int Warps, int Halo>
class SolverPatch {
public:
    static constexpr int kWidth = kSolverTileWidth - 2 * Halo;
    static constexpr int kHeight = Warps * kPatchHeight - 2 * Halo;

    __host__ __device__ static unsigned tilesOf(const FloatPlanes& planes)
    {
        return across(planes) * ((planes.rows + kHeight - 1) / kHeight);
    }

    __device__ SolverPatch(const FloatPlanes& planes, unsigned tile)
        : cols_(planes.cols), rows_(planes.rows),
          left_(static_cast<int>(tile % across(planes)) * kWidth - Halo + threadX() * kPatchWidth),
          top_(static_cast<int>(tile / across(planes)) * kHeight - Halo + threadY() * kPatchHeight)
    {
    }

    __device__ int left() const { return left_; }
    __device__ int top() const { return top_; }

    __device__ bool isInImage(int x, int y) const
    {
        return within(left_ + x, cols_) && within(top_ + y, rows_);
    }

    /// Whether the pixel is in the image, and not in the halo.
    __device__ bool owns(int x, int y) const
    {
        return within(threadX() * kPatchWidth - Halo, kWidth) &&
               within(threadY() * kPatchHeight + y - Halo, kHeight) && isInImage(x, y);
    }

    /// Pixels outside the image are 0. A row's padding is never read.
    __device__ __forceinline__ PatchValues read(const FloatPlanes& planes, int plane) const
    {
        PatchValues values{};
#pragma unroll
        for (int y = 0; y < kPatchHeight; ++y) {
            if (isInImage(1, y))
                values.rows[y] = load<PatchRow>(addressOf(planes, plane, y));
            if (isInImage(0, y) && !isInImage(1, y))
                values(0, y) = load<float>(addressOf(planes, plane, y));
        }
        return values;
    }

    __device__ __forceinline__ void write(const FloatPlanes& planes, int plane,
                                          const PatchValues& values) const
    {
#pragma unroll
        for (int y = 0; y < kPatchHeight; ++y) {
            if (owns(0, y))
                store(addressOf(planes, plane, y), values.rows[y]);
        }
    }

private:
    __host__ __device__ static unsigned across(const FloatPlanes& planes)
    {
        return (planes.cols + kWidth - 1) / kWidth;
    }

    __device__ uint8_t* addressOf(const FloatPlanes& planes, int plane, int y) const
    {
        return planes.at(plane, planes.indexOf(left_, top_ + y));
    }

    int cols_, rows_;
    int left_, top_;
};

/// Calls `visit(x, y)` for each pixel of a patch.
template <class Visit>
__device__ __forceinline__ void forEachInPatch(Visit visit)
{
#pragma unroll
    for (int i = 0; i < kPatchWidth * kPatchHeight; ++i)
        visit(i % kPatchWidth, i / kPatchWidth);
}

} // namespace cv::warpcv::device

// SPDX-License-Identifier: Apache-2.0
// The skeleton of a warp: each output pixel is sampled at a position of its own.
//
// A block is 32 threads wide, and neighbouring lanes compute neighbouring pixels, which keeps their
// taps close together at any angle. A tile's source is staged if the planner has reserved shared
// memory and the source fits in it. Otherwise the tile reads the image directly.
#pragma once

#include "warping/warp/gather_direct.cuh"
#include "warping/warp/gather_staged.cuh"

namespace cv::warpcv::device {

/// The block's tile, which has no rows if it lies below the image.
__device__ __forceinline__ Window gatherTileOf(const GatherJob& job)
{
    const int width = kWarpLanes * job.columnsPerThread;
    const int height = blockHeight() * job.rowsPerThread;
    return Window{static_cast<int>(blockIdx.x) * width, static_cast<int>(tileY()) * height, width,
                  height}
        .clippedTo(job.dst);
}

/// The pixels must be aligned as far as their size allows. StagesMaps selects whether the staged
/// path takes its positions from maps or from a matrix.
template <class T, int Channels, int Taps, bool StagesMaps>
__device__ __forceinline__ void gatherTile(const GatherJob& job)
{
    const Window tile = gatherTileOf(job);
    if (tile.rows > 0 &&
        !StagedGather<T, Channels, Taps>(job, tile).template tryToRun<StagesMaps>())
        DirectGather<T, Channels, Taps>(job).run(tile);
}

} // namespace cv::warpcv::device

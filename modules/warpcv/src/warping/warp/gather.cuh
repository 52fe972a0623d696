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

/// If Channels is 0, the image may have 1 to 4 channels and any alignment. Otherwise its pixels
/// must be aligned as far as their size allows. StagesMaps selects whether the staged path takes
/// its positions from maps or from a matrix.
template <class T, int Channels, int Taps, bool StagesMaps>
__device__ __forceinline__ void gatherTile(const GatherJob& job)
{
    const int height = blockHeight() * job.rowsPerThread;
    const int left = static_cast<int>(blockIdx.x) * kWarpLanes * job.columnsPerThread;
    const int top = static_cast<int>(tileY()) * height;
    if (top >= job.dst.rows)
        return;
    const Window tile{left, top, min(kWarpLanes * job.columnsPerThread, job.dst.cols - left),
                      min(height, job.dst.rows - top)};
    if constexpr (Channels != 0) {
        if (job.stagingRows != 0 &&
            StagedGather<T, Channels, Taps>(job, tile).template tryToRun<StagesMaps>())
            return;
    }
    DirectGather<T, Channels, Taps>(job).run(tile);
}

} // namespace cv::warpcv::device

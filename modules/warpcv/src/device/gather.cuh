// SPDX-License-Identifier: Apache-2.0
// The skeleton of a warp: each output pixel is sampled at a position of its own.
//
// A block is one warp wide, and neighbouring lanes make neighbouring pixels, which keeps their taps
// close together at any angle. A tile is made from a copy of its source if the host has left room
// and the copy fits, and otherwise from the image.
#pragma once

#include "device/gather_direct.cuh"
#include "device/gather_staged.cuh"

namespace cv::warpcv::device {

/// With 0 Channels it takes any number, at any alignment. Otherwise pixels are aligned as far as
/// their size allows. StagesMaps says which kind of positions it can stage.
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

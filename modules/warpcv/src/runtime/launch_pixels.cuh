// SPDX-License-Identifier: Apache-2.0
// A kernel with a thread for each pixel, for steps that fit none of the vectorised skeletons.
#pragma once

#include "device/core/dependent_launch.cuh"
#include "device/core/threads.cuh"
#include "device/core/warp_size.hpp"
#include "runtime/launch.cuh"

namespace cv::warpcv::device {

constexpr int kPixelBlockRows = 8;

/// Passes over planes that are too large for the L2 cache take turns in going backwards, so that
/// each starts with what the one before has left there.
__device__ __forceinline__ unsigned inTurn(unsigned tile, unsigned tiles, bool goesBackwards)
{
    return goesBackwards ? tiles - 1 - tile : tile;
}

/// A Step is a kernel's argument, and is called with the column, row and layer of each pixel.
template <class Step>
struct PixelJob {
    Step step;
    int cols, rows;
    unsigned tilesAcross;
};

template <class Step>
__global__ void __launch_bounds__(kWarpLanes* kPixelBlockRows)
    pixelStepKernel(const __grid_constant__ PixelJob<Step> job)
{
    const int x = static_cast<int>(blockIdx.x % job.tilesAcross) * kWarpLanes + threadX();
    const int y = static_cast<int>(blockIdx.x / job.tilesAcross) * kPixelBlockRows + threadY();
    waitForPreviousKernel();
    if (x < job.cols && y < job.rows)
        job.step(x, y, static_cast<int>(blockIdx.y));
}

} // namespace cv::warpcv::device

namespace cv::warpcv::detail {

template <class Step>
cudaError_t launchForPixels(const Step& step, int cols, int rows, int layers, cudaStream_t stream)
{
    const unsigned across = divideUp(cols, device::kWarpLanes);
    return launch<device::pixelStepKernel<Step>>(
        {dim3(tileCount(across, divideUp(rows, device::kPixelBlockRows)), layers),
         dim3(device::kWarpLanes, device::kPixelBlockRows), 0},
        stream, device::PixelJob<Step>{step, cols, rows, across});
}

} // namespace cv::warpcv::detail

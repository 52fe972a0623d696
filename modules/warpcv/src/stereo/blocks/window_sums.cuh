// SPDX-License-Identifier: Apache-2.0
// Sums a function of the pixels over a square window, at a cost that hardly depends on its size.
#pragma once

#include "device/collective/warp_sums.cuh"
#include "device/core/array.cuh"
#include "device/core/borders.cuh"
#include "device/core/dependent_launch.cuh"
#include "device/core/registers.cuh"
#include "runtime/launch.cuh"

namespace cv::warpcv::device {

constexpr int kWindowTileRows = 16;
constexpr int kMostWindowColumns = 384;

/// A Step has two members. `column(x, top, layer)` returns a functor, which is called with each row
/// from `top` on, and gives the value to sum there. Both may lie outside the image.
/// `finish(x, y, layer, sum)` is called for each pixel.
template <class Step>
struct WindowSumsJob {
    Step step;
    int cols, rows;
    int radius;
    unsigned tilesAcross;
};

/// Replaces a row of the tile with its running sums. The whole warp must call it.
__device__ __forceinline__ void accumulateRow(uint32_t* row)
{
    using Quad = Pack<uint32_t, 4>;
    const int quads = blockWidth() / (4 * kWarpLanes);
    Quad* own = reinterpret_cast<Quad*>(row) + threadX() % kWarpLanes * quads;
    uint32_t total = 0;
#pragma unroll 1
    for (int i = 0; i < quads; ++i) {
        const Quad quad = own[i];
        total += quad.elements[0] + quad.elements[1] + quad.elements[2] + quad.elements[3];
    }
    uint32_t sum = sumOfEarlierLanes(total);
#pragma unroll 1
    for (int i = 0; i < quads; ++i) {
        Quad quad = own[i];
#pragma unroll
        for (uint32_t& value : quad.elements)
            value = sum += value;
        own[i] = quad;
    }
    __syncwarp();
}

/// A thread sums down each column of the tile and its halo. Then a warp sums along each row.
template <class Step>
__global__ void __launch_bounds__(kMostWindowColumns, residentBlocks(3, kMostWindowColumns))
    windowSumsKernel(const __grid_constant__ WindowSumsJob<Step> job)
{
    const int reach = 2 * job.radius;
    const int left = static_cast<int>(blockIdx.x % job.tilesAcross) * (blockWidth() - reach);
    const int top = static_cast<int>(blockIdx.x / job.tilesAcross) * kWindowTileRows;
    const int rows = min(kWindowTileRows, job.rows - top);
    const auto layer = static_cast<int>(blockIdx.y);
    auto* tile = sharedArray<uint32_t>();
    waitForPreviousKernel();

    auto valueInRow = job.step.column(left - job.radius + threadX(), top - job.radius, layer);
    uint32_t* own = tile + pinned(threadX());
    uint32_t sum = 0;
    const auto addRow = [&](int i) { sum += valueInRow(top - job.radius + i); };
    // A window's sum is the running sum at its end, minus that before its start.
    Array<uint32_t, kWindowTileRows> before;
#pragma unroll
    for (int i = 0; i < kWindowTileRows; ++i) {
        before[i] = sum;
        addRow(i);
        if (i >= reach)
            own[(i - reach) * blockWidth()] = sum;
    }
#pragma unroll 8
    for (int i = kWindowTileRows; i < kWindowTileRows + reach; ++i) {
        addRow(i);
        if (i >= reach)
            own[(i - reach) * blockWidth()] = sum;
    }
#pragma unroll
    for (int i = 0; i < kWindowTileRows; ++i)
        own[i * blockWidth()] -= before[i];
    __syncthreads();

    const int columns = min(blockWidth() - reach, job.cols - left);
    for (int i = threadX() / kWarpLanes; i < rows; i += blockWidth() / kWarpLanes) {
        uint32_t* row = tile + i * blockWidth();
        accumulateRow(row);
#pragma unroll 4
        for (int x = threadX() % kWarpLanes; x < columns; x += kWarpLanes)
            job.step.finish(left + x, top + i, layer,
                            static_cast<int>(row[x + reach] - (x > 0 ? row[x - 1] : 0)));
    }
}

/// One column of an 8-bit image with a replicated border.
struct ClampedColumn {
    const uint8_t* top;
    size_t step;
    int rows;

    __device__ ClampedColumn(const Plane& image, int x, int cols, int imageRows)
        : top(image.data + Replicate()(x, cols)), step(image.step), rows(imageRows)
    {
    }

    /// The pixel in row `y`, or one that lies `right` columns further on.
    __device__ int operator()(int y, int right = 0) const
    {
        return load<uint8_t>(top + static_cast<unsigned>(Replicate()(y, rows)) * step + right);
    }
};

} // namespace cv::warpcv::device

namespace cv::warpcv::detail {

/// The radius is at most 127.
template <class Step>
cudaError_t launchWindowSums(const Step& step, int cols, int rows, int radius, int layers,
                             cudaStream_t stream)
{
    const int columns = std::min(128 * divideUp(8 * radius, 128), device::kMostWindowColumns);
    const unsigned across = divideUp(cols, columns - 2 * radius);
    return launch<device::windowSumsKernel<Step>>(
        {dim3(tileCount(across, divideUp(rows, device::kWindowTileRows)), layers), dim3(columns),
         sizeof(uint32_t) * columns * device::kWindowTileRows},
        stream, device::WindowSumsJob<Step>{step, cols, rows, radius, across});
}

} // namespace cv::warpcv::detail

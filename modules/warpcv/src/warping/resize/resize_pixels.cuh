// SPDX-License-Identifier: Apache-2.0
// A resize with a thread for each output pixel, or for a few in a column, straight from global
// memory. It suits small images, and shrinks in which output rows share no source row. It takes the
// interpolations of resize_tile.cuh, and gives the same bits.
#pragma once

#include "device/access/short_steps.cuh"
#include "device/core/array.cuh"
#include "device/core/dependent_launch.cuh"
#include "device/core/threads.cuh"
#include "device/sampling/resize_args.hpp"

namespace cv::warpcv::device {

/// The pixels must be aligned as far as their size allows, and the source must have a short step.
template <class Interpolation, int Channels, int Rows>
__device__ __forceinline__ void resizePixels(const ResizeJob& job)
{
    using T = typename Interpolation::Element;
    using Pixel = Array<T, Channels>;
    constexpr int kTaps = Interpolation::kTaps;
    const typename Interpolation::BorderRule border;
    const Interpolation interpolation(job);
    const int x = static_cast<int>(blockIdx.x) * blockWidth() + threadX();
    const int top = (static_cast<int>(tileY()) * blockHeight() + threadY()) * Rows;
    waitForPreviousKernel();
    if (x >= job.dst.cols || top >= job.dst.rows)
        return;

    const auto column = interpolation.column(x, 0);
    const uint8_t* columns[kTaps];
#pragma unroll
    for (int k = 0; k < kTaps; ++k)
        columns[k] = job.src.data +
                     static_cast<uint32_t>(border(column.first + k, job.src.cols)) * sizeof(Pixel);
    Pixel results[Rows];
#pragma unroll
    for (int i = 0; i < Rows; ++i) {
        const auto row = interpolation.row(min(top + i, job.dst.rows - 1));
        Pixel taps[kTaps][kTaps];
#pragma unroll
        for (int down = 0; down < kTaps; ++down) {
            const int y = border(row.first + down, job.src.rows);
#pragma unroll
            for (int k = 0; k < kTaps; ++k)
                taps[down][k] = loadAligned<Pixel>(rowsBelow(columns[k], job.src, y));
        }
#pragma unroll
        for (int c = 0; c < Channels; ++c) {
            typename Interpolation::Sum sums[kTaps];
#pragma unroll
            for (int down = 0; down < kTaps; ++down) {
                T elements[kTaps];
#pragma unroll
                for (int k = 0; k < kTaps; ++k)
                    elements[k] = taps[down][k][c];
                sums[down] = interpolation.across(elements, column);
            }
            results[i][c] = interpolation.down(sums, row, column);
        }
    }
#pragma unroll
    for (int i = 0; i < Rows; ++i) {
        if (top + i < job.dst.rows)
            storeAligned(job.dst.row(top + i) + x * sizeof(Pixel), results[i]);
    }
}

} // namespace cv::warpcv::device

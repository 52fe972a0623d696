// SPDX-License-Identifier: Apache-2.0
// The arguments of the separable resize kernel (resize_tile.cuh).
#pragma once

#include "device/core/image.hpp"
#include "device/core/warp_size.hpp"
#include "device/sampling/resize_axis.hpp"

namespace cv::warpcv::device {

constexpr int kMaxResizeThreads = 256;

/// How many elements of a row one thread computes.
constexpr int resizeRunLength(int taps, int elementBytes)
{
    if (taps > 5)
        return elementBytes == 1 ? 4 : 2;
    return taps == 2 && elementBytes == 1 ? 8 : 4;
}

/// The rows for each thread of resize_pixels.cuh, where one row would leave too few bytes in
/// flight.
constexpr int mostPixelRows(int taps, int pixelBytes)
{
    return taps > 2 || pixelBytes > 3 ? 1 : 4;
}

/// The bytes of shared memory that hold one output row's taps. `taps` is 0 for area interpolation.
constexpr int rowTapsBytes(int taps)
{
    return taps == 0 ? 32 : (taps + 4) / 4 * 16;
}

struct ResizeJob {
    Image src, dst;
    ResizeAxis across, down;
    int channels;
    int rowsPerThread;
    int stagingStep;
    bool packed; ///< A thread's elements are consecutive, and aligned for vectorised stores.
};

/// The work of one block of area_tile.cuh.
struct AreaTile {
    static constexpr int kThreads = 256;

    int cols;                   ///< Output pixels, which have at most kThreads elements.
    int stagedCols, stagedRows; ///< The most source pixels that are staged at once.
    int stagingStep;

    /// The block has `stagedRows` source rows and not an output row, and stores their sums.
    bool isSplit;
};

} // namespace cv::warpcv::device

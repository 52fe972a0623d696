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

} // namespace cv::warpcv::device

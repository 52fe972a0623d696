// SPDX-License-Identifier: Apache-2.0
// The numbers by which this module plans its launches. They affect speed and never a result, unless
// a comment says so. They were measured on an H200, most with `warpcv_perf --shapes`.
#pragma once

#include "runtime/device_facts.hpp"
#include "runtime/launch_shape.hpp"

namespace cv::warpcv::detail::tuning {

// The tiles of stencil_tile.cuh

/// The widths to try, in elements. Each is a whole number of pixels of 1 to 4 channels, and a
/// multiple of StencilTile::kVerticalWidth.
constexpr int kStencilTileWidths[] = {24, 48, 72, 96, 144, 192, 384};
constexpr int kMaxStencilTileRows = 128;

/// With fewer tiles than this on each SM, a launch takes as long as one tile does.
constexpr double kStencilTilesPerProcessor = 2.27;

/// A slightly shorter tile can save a round in which few threads would work.
constexpr int kStencilTileHeightsTried = 3;

// Costs, roughly in instructions. They also decide whether a filter runs as one pass or as two.
constexpr double kSetUpCostPerThread = 300;
constexpr double kStagedByteCost = 0.75;
constexpr double kStoreCost = 4;
constexpr double kHorizontalLoadCost = 6;
constexpr double kVerticalLoadCost = 10;

/// A thread that idles at a barrier costs this fraction of a working one.
constexpr double kIdleShare = 0.4;

// The other kernels

constexpr int kByteStencilBlockHeight = 4;

/// The rows for each thread of the sliding-histogram median. More rows amortise a thread's first
/// window, as long as enough threads remain to fill the GPU.
inline int countingMedianRows(double elements, int side, const DeviceFacts& gpu)
{
    constexpr double kRowsPerWave = 2;
    constexpr double kMaxWindowHeights = 4;
    constexpr int kMaxRows = 1024;
    return nextPowerOfTwo(std::min(kRowsPerWave * gpu.waves(elements), kMaxWindowHeights * side),
                          kMaxRows);
}

} // namespace cv::warpcv::detail::tuning

// SPDX-License-Identifier: Apache-2.0
// The numbers by which this module plans its launches. They affect speed and never a result, unless
// a comment says so. Most were measured on an H200, with `warpcv_perf --shapes`.
#pragma once

#include <algorithm>
#include <cmath>

namespace cv::warpcv::detail::tuning {

// The two-tap blob kernels

constexpr int kBlobBlockWidth = 32;
constexpr int kBlobBlockHeight = 4;

/// Wide tiles write longer contiguous bursts. The staged kernel uses blocks of one such row if the
/// output is wide enough that few threads are wasted.
constexpr int kWideBlobBlockWidth = 128;
constexpr int kMinWidthForWideBlocks = 2048;

/// Staging costs a second barrier and halves the thread count, so only a large launch gains.
constexpr double kWavesToStageBlob = 1.5;

/// Staging saves instructions, not memory traffic, so with smaller pixels it pays up to a larger
/// downscaling factor.
constexpr double maxStagedBlobScale(int pixelBytes)
{
    return pixelBytes == 1 ? 2.0 : 1.25;
}

// More rows per thread amortise its set-up, until the GPU is no longer full or the memory system,
// which prefers few rows, becomes the limit. With smaller elements that happens later.
constexpr double kStagedBlobRowsPerWave = 2;

constexpr int maxBlobRows(int elementBytes, bool staged)
{
    return staged ? std::min(32 / elementBytes, 16) : 8 / elementBytes;
}

// The antialiasing kernel and the general resize

/// The time that an SM takes over its blocks, in units of one block's work. Each set of resident
/// blocks also leaves it idle for `idle` units, while they wait for memory and at barriers.
inline double timeOfBlocks(double blocks, int resident, double idle = 1)
{
    return blocks + idle * std::ceil(blocks / resident);
}

/// A warp that stages long windows has nothing to do while it waits for them.
constexpr double kIdleWhenStaging = 2.5;

constexpr int kMaxAntialiasTileSide = 64;

// Approximate instruction counts of a thread, in either kernel.
constexpr int kCostPerTile = 400;
constexpr int kCostPerPixel = 70;

// The same for the antialiasing kernel.
constexpr int kCostPerWeightQuad = 170;
constexpr int kCostPerQuad = 14;
constexpr int kCostPerColumn = 25;
constexpr int kCostPerStagedGroup = 45;
constexpr int kCostPerYuvGroup = 190;
constexpr int kCostPerLateGroup = 150; ///< The wait for a group that was not prefetched.
constexpr int kCostPerBand = 50;

// The same for the general resize.
constexpr int kCostPerGeneralBand = 150;
constexpr int kCostPerDirectQuad = 250;
constexpr int kCostPerStagedQuad = 70;
constexpr int kCostPerRowTap = 12;

// Lists of boxes, whose length the host does not know

/// The slots of each image that have blocks of their own. Those blocks loop over the other slots.
inline int slotsAtOnce(int slots, int images)
{
    constexpr int kLikelyObjects = 32;
    constexpr int kLeast = 8;
    return std::min(slots, std::max(kLikelyObjects / images, kLeast));
}

constexpr int kBlocksPerMask = 16;

// Upright maps

/// A small map's planes are shared out until there are this many pixels for each resident thread.
constexpr double kWavesOfPlanePixels = 4;

/// Each thread of a class map has many independent sums, so this few keep an SM busy.
constexpr int kClassMapThreadsPerProcessor = 512;

} // namespace cv::warpcv::detail::tuning

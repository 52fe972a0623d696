// SPDX-License-Identifier: Apache-2.0
// The numbers by which this module plans its launches. They affect speed and never a result, unless
// a comment says so. They were measured on an H200, most with `warpcv_perf --shapes`.
#pragma once

#include <cstddef>

namespace cv::warpcv::detail::tuning {

// resize and pyrUp

constexpr int kResizeBlockWidth = 32;
constexpr int kResizeBlockHeight = 4;

/// For linear resizes of bytes, and for tiles that would otherwise need too much shared memory.
constexpr int kShortResizeBlockHeight = 2;

/// More than this would leave too few blocks on an SM to overlap their copies with arithmetic.
constexpr double kPreferredResizeSharedBytes = 18 << 10;

/// A thread computes consecutive elements (ResizeJob::packed) up to this many source bytes per
/// output element. Beyond it, neighbouring threads read over a word apart, and have bank conflicts.
constexpr double kMaxPackedSourceBytes = 1.1;

// More rows per thread amortise its set-up, as long as the GPU stays full.
constexpr double kDirectRowsPerWave = 4;
constexpr double kDirectFloatAreaRowsPerWave = 2;
constexpr int kMaxDirectRows = 4;
constexpr int kMaxStagedResizeRows = 16;

/// A thread's first row needs all its taps, and each later row only the new ones. Above
/// kWavesToShareTaps waves, a thread gets enough rows to advance by this many times the tap count.
constexpr double kTapSpansPerThread = 1.5;
constexpr double kWavesToShareTaps = 0.5;

/// With at least kManyTaps taps, the planner saves shared memory by shortening the block before it
/// gives a thread fewer than kRowsWithManyTaps rows.
constexpr int kManyTaps = 4;
constexpr int kRowsWithManyTaps = 4;

// A thread for each pixel. Its instructions are free up to so many for each byte that it moves, and
// a light kernel may take so many more for each thread that the GPU holds.

constexpr double kPixelSetUpCost = 35;
constexpr double kPixelTapCost = 3;
constexpr double kInstructionsPerByte = 5;
constexpr double kLightResizeInstructions = 130;
constexpr double kWavesOfSingleRows = 3;

// Area interpolation

/// In source pixels for each output pixel. The second holds if the output's elements would fill the
/// GPU less than kSmallShrinkWaves times.
constexpr double kStrongShrinkArea = 120;
constexpr double kSmallStrongShrinkArea = 25;
constexpr double kSmallShrinkWaves = 0.15;

// A thread for each pixel suits small outputs, and narrow pixels whose areas are in this range.
constexpr double kLightAreaWaves = 0.32;
constexpr double kLeastPixelArea = 36;
constexpr double kLeastFloatPixelArea = 4.5;
constexpr double kMostPixelArea = 300;

constexpr double kAreaBlocksPerProcessor = 4;
constexpr int kAreaStagedBytes = 20 << 10;
constexpr int kMostAreaRows = 128;
constexpr int kMostAreaSums = 2048;

/// If there would be too few blocks, larger pixels than this are split into groups of source rows.
constexpr double kLargestUnsplitAreaBytes = 40 << 10;
constexpr int kSplitAreaRows = 16;

// pyrDown

constexpr double kHalvingRowsPerWave = 4;
constexpr int kMaxHalvingRows = 4;
constexpr size_t kPreferredHalvingSharedBytes = 16 << 10;

/// In the kernel for unaligned images, registers limit occupancy before shared memory does.
constexpr size_t kPreferredUnalignedHalvingSharedBytes = 32 << 10;

// The warps and remap

/// A smaller image is latency-bound, and staging would add a second wait for memory.
/// It takes a larger one if some tiles may have to be sampled directly, which is slow in the staged
/// kernel.
constexpr double wavesToStageWarp(int taps, bool hasSlowTiles)
{
    if (taps == 1)
        return 3.5;
    if (taps == 2)
        return hasSlowTiles ? 3.6 : 1.25;
    return hasSlowTiles ? 5 : 0.9;
}

constexpr double kSlopeToStageNearest = 0.2;
constexpr double kMaxWarpSharedBytes = 36 << 10;

/// Beyond this many source pixels for each output pixel, most of a copy would go unread.
constexpr double kMaxStagedPixels = 5;

constexpr double kDirectWarpRowsPerWave = 0.25;
constexpr int kWidestDirectWarpRounds = 8; ///< In bytes. A thread takes one round of wider pixels.
constexpr double kStagedWarpPixelsPerWave = 2;
constexpr int kMinStagedWarpRows = 4;

constexpr int maxStagedWarpRows(int pixelBytes)
{
    return pixelBytes > 4 ? 4 : 8;
}

// The host cannot see remap's maps, so it plans for a rotation or a lens at about the same scale.
constexpr double kTypicalMapSlope = 0.2;
constexpr double kTypicalMapHeightPerWidth = 0.75;
constexpr double kMapWindowScales[] = {1.5, 1.3}; ///< The first that fits is taken.

} // namespace cv::warpcv::detail::tuning

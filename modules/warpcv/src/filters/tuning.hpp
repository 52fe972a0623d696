// SPDX-License-Identifier: Apache-2.0
// The numbers by which this module plans its launches. They affect speed and never a result, unless
// a comment says so. They were measured on an H200, most with `warpcv_perf --shapes`.
#pragma once

namespace cv::warpcv::detail::tuning {

// The tiles of stencil_tile.cuh

/// The sizes to try, in pixels.
constexpr int kStencilTileWidths[] = {16, 32, 48, 64, 96, 128, 192, 256};
constexpr int kStencilTileHeights[] = {16, 32, 48, 64, 96, 128};

/// The registers allow no more blocks than this on an SM.
constexpr int kMostStencilBlocks = 4;

// Costs, in instructions of a warp. They also decide whether a filter runs as one pass or as two.
constexpr double kSetUpCost = 50;
constexpr double kRunCost = 60;
constexpr double kStagedRowCost = 7;
constexpr double kStoredRowCost = 5;

/// A warp that has its scheduler to itself issues an instruction in this many clocks.
constexpr double kClocksPerInstruction = 3;
constexpr double kMemoryClocks = 1200;

// The other kernels

/// How many times an image's elements may fill the GPU for the light kernel to be the fastest.
constexpr double lightStencilWaves(int side)
{
    return 20.0 / (side * side);
}

constexpr double kLightBoxWaves = 2;
constexpr int kLargestLightBox = 400;

constexpr int kByteStencilBlockHeight = 4;

/// A shape's blocks get narrower until each SM has this many, and until they cover no more than
/// this share of the image's width.
constexpr double kShapeBlocksPerProcessor = 2;
constexpr double kMostShapeWidthShare = 1.25;

// Medians

constexpr double kNetworkMedianRowsPerWave = 2;
constexpr int kMostNetworkMedianRows = 16;

/// The cost of ranking a pixel, over that of a window's going through it.
constexpr double kCountedRankCost = 1100;
constexpr double kSortedRankCost = 4500;

constexpr int kSmallestMedianPiece = 128;

/// Smaller tiles have fewer pixels to search, but more of them go through each list.
constexpr int kWidestMedianOfSmallTiles = 401;

/// This bounds the scratch memory, at 10 bytes for each entry.
constexpr int kMedianEntriesAtOnce = 6 << 20;

/// The widest median whose windows a block sorts by itself, for bytes and for other elements.
constexpr int kWidestTiledByteMedian = 51;
constexpr int kWidestTiledMedian = 45;

} // namespace cv::warpcv::detail::tuning

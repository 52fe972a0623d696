// SPDX-License-Identifier: Apache-2.0
// The arguments and entry points of the kernels that find FAST corners, on all levels at once.
#pragma once

#include "device/core/image.hpp"

#include <cuda_runtime_api.h>

namespace cv::warpcv::detail {

constexpr int kMaxCornerLevels = 32;
constexpr int kCornerTileWidth = 64;
constexpr int kCornerTileHeight = 32;

/// A corner's strength is its FAST score plus one, which is below this.
constexpr int kCornerStrengths = 256;

struct CornerLevel {
    device::Image image;
    device::Plane mask; ///< May be absent.
    int margin;         ///< No corner is closer than this to an edge. It is at least 3.
    int tilesAcross, tiles;
    int firstTile;  ///< Among the tiles of all the levels.
    int wanted;     ///< How many of the strongest corners are selected.
    int firstPlace; ///< Of those, among the selected corners of all the levels.
};

struct CornerSearch {
    CornerLevel levels[kMaxCornerLevels];
    int levelCount, tiles;
    int threshold;
    bool suppresses;

    uint8_t* histograms; ///< For each level, an int for each strength. They must start at 0.
    uint8_t* tallies; ///< For each tile and strength, a ushort: the corners at least that strong.
    uint8_t* corners; ///< For each tile, cornersPerTile() words in raster order.

    // The selection, in the order of the tiles.
    uint8_t* places;    ///< Two shorts for each corner.
    uint8_t* scores;    ///< A float for each corner.
    uint8_t* counts;    ///< An int for each level.
    bool reportsScores; ///< If false, the scores are 0.
    bool clearsUnused;

    /// No two neighbours can both survive suppression.
    __host__ __device__ int cornersPerTile() const
    {
        return kCornerTileWidth * kCornerTileHeight / (suppresses ? 4 : 1);
    }
};

cudaError_t launchCornerTiles(const CornerSearch& search, cudaStream_t stream);
cudaError_t launchCornerSelection(const CornerSearch& search, cudaStream_t stream);

} // namespace cv::warpcv::detail

// SPDX-License-Identifier: Apache-2.0
#include "filters/tiling.hpp"

#include "device/resample_args.hpp"
#include "runtime/launch_shape.hpp"
#include "runtime/overrides.hpp"

namespace cv::warpcv::detail {
namespace {

using device::kStagingChunk;
using Tile = device::StencilTile;

/// Whole pixels of 1 to 4 channels, and whole runs down.
constexpr int kTileWidths[] = {24, 48, 96, 192, 384};
constexpr int kTallestTile = 128;

/// Enough for a few on each processor of a large GPU. An image with fewer gets lower tiles.
constexpr double kWantedTiles = 512;

/// An odd number of chunks, so that eight rows start in different banks.
int oddStep(int bytes)
{
    return static_cast<int>(alignSize(bytes, kStagingChunk)) | kStagingChunk;
}

/// The tallest tile of that width that fits, which may have no rows.
Tile tallestTile(const Stencil& stencil, int srcType, int tableBytes, int elements, int mostRows)
{
    const int channels = CV_MAT_CN(srcType);
    const int runsOfChannel = divideUp(elements / channels, Tile::kAcrossRun);
    const int walked = runsOfChannel * Tile::kAcrossRun;
    Tile tile{};
    tile.elements = elements;
    tile.runs = runsOfChannel * channels;
    tile.stagedOffset = static_cast<int>(alignSize(tableBytes, kStagingChunk));
    tile.stagedStep =
        oddStep(device::stagingStep((walked + stencil.size.width - 1) * CV_ELEM_SIZE(srcType)));
    tile.foldedStep = oddStep(walked * channels * static_cast<int>(sizeof(float)));

    const int64_t stagedHalo = int64_t{stencil.size.height - 1} * tile.stagedStep;
    const int64_t foldedHalo = int64_t{stencil.layers - 1} * tile.foldedStep;
    const int64_t room = int64_t{kMaxSharedBytes} - tile.stagedOffset - stagedHalo - foldedHalo;
    const int64_t rows =
        std::clamp<int64_t>(room / (tile.stagedStep + tile.foldedStep), 0, mostRows);
    tile.rows = static_cast<int>(rows) & -Tile::kDownRun;
    if (tile.rows > 0) {
        tile.foldedOffset =
            tile.stagedOffset + static_cast<int>(stagedHalo) + tile.rows * tile.stagedStep;
        tile.sharedBytes =
            tile.foldedOffset + static_cast<int>(foldedHalo) + tile.rows * tile.foldedStep;
    }
    return tile;
}

/// Of one FoldedRun::add.
double walkCost(device::Fold fold, int taps, int run, int width, double costOfValue)
{
    const bool sharesMiddle = fold != device::Fold::Weighted && taps >= run;
    const int folds = sharesMiddle ? taps + 3 * run : taps * run;
    return (taps + run) * costOfValue + folds * width;
}

double costOf(const Stencil& stencil, const Tile& tile)
{
    constexpr double kSetUp = 200.0 * Tile::kThreads;
    constexpr double kStagedByte = 0.75;
    constexpr double kStore = 4;
    double across = kStore * Tile::kAcrossRun;
    for (const device::Span& span : stencil.spans)
        across += walkCost(stencil.fold, span.length, Tile::kAcrossRun, 1, 6);
    const int rowGroups = divideUp(tile.rows + stencil.layers - 1, Tile::kRowsTogether);
    const double down =
        walkCost(stencil.fold, stencil.layers, Tile::kDownRun, Tile::kDownWidth, 10);
    const double block = kSetUp + kStagedByte * (tile.foldedOffset - tile.stagedOffset) +
                         across * tile.runs * rowGroups * Tile::kRowsTogether;
    return block / (tile.elements * tile.rows) + down / (Tile::kDownRun * Tile::kDownWidth) +
           kStore;
}

} // namespace

std::optional<PlannedTile> planTile(const Stencil& stencil, int srcType, int tableBytes, Size image)
{
    const Overrides& forced = overrides();
    const double elements = static_cast<double>(image.width) * CV_MAT_CN(srcType) * image.height;
    std::optional<PlannedTile> best;
    for (const int width : kTileWidths) {
        if (forced.blockWidth != 0 && width != 3 * forced.blockWidth)
            continue;
        const double rows =
            std::clamp<double>(elements / kWantedTiles / width, 2 * Tile::kDownRun, kTallestTile);
        const Tile tile = tallestTile(stencil, srcType, tableBytes, width,
                                      forced.blockHeight != 0 ? forced.blockHeight * Tile::kDownRun
                                                              : static_cast<int>(rows));
        if (tile.rows == 0)
            continue;
        const double cost = costOf(stencil, tile);
        if (!best || cost < best->cost)
            best = {tile, cost};
    }
    return best;
}

} // namespace cv::warpcv::detail

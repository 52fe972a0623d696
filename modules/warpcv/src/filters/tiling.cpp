// SPDX-License-Identifier: Apache-2.0
#include "filters/tiling.hpp"

#include "device/resample_args.hpp"
#include "runtime/launch_shape.hpp"

namespace cv::warpcv::detail {
namespace {

using device::kStagingChunk;
using Tile = device::StencilTile;

/// Whole pixels of 1 to 4 channels, and whole runs down.
constexpr int kTileWidths[] = {24, 48, 72, 96, 144, 192, 384};
constexpr int kTallestTile = 128;

/// Enough for a few on each processor of a large GPU. With fewer, the time is that of one.
constexpr double kWantedTiles = 300;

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
    tile.offset = static_cast<int>(alignSize(tableBytes, kStagingChunk));
    tile.step = oddStep(
        std::max(device::stagingStep((walked + stencil.size.width - 1) * CV_ELEM_SIZE(srcType)),
                 walked * channels * static_cast<int>(sizeof(float))));
    const int halo = stencil.size.height - 1;
    const int fitting = (static_cast<int>(kMaxSharedBytes) - tile.offset) / tile.step;
    const int covered = Tile::kThreads / (elements / Tile::kDownWidth) * Tile::kDownRun;
    tile.rows = std::clamp(fitting - halo, 0, std::min(mostRows, covered)) & -Tile::kDownRun;
    tile.sharedBytes = tile.rows == 0 ? 0 : tile.offset + (tile.rows + halo) * tile.step;
    return tile;
}

/// Of one FoldedRun::add.
double walkCost(device::Fold fold, int taps, int run, int width, double costOfValue)
{
    const bool sharesMiddle = fold != device::Fold::Weighted && taps >= run;
    const int folds = sharesMiddle ? taps + 3 * run : taps * run;
    return (taps + run) * costOfValue + folds * width;
}

/// A thread that idles at a barrier costs part of what it would at work.
double withIdle(int items, int itemsInRound)
{
    constexpr double kIdleShare = 0.4;
    return items + kIdleShare * (divideUp(items, itemsInRound) * Tile::kThreads - items);
}

double costOf(const Stencil& stencil, const Tile& tile, int srcType)
{
    constexpr double kSetUp = 300.0 * Tile::kThreads;
    constexpr double kStagedByte = 0.75;
    constexpr double kStore = 4;
    constexpr int kDownResults = Tile::kDownRun * Tile::kDownWidth;
    double across = kStore * Tile::kAcrossRun;
    for (const device::Span& span : stencil.spans)
        across += walkCost(stencil.fold, span.length, Tile::kAcrossRun, 1, 6);
    const double down =
        walkCost(stencil.fold, stencil.layers, Tile::kDownRun, Tile::kDownWidth, 10) +
        kStore * kDownResults;
    const int runsInRows = tile.runs * Tile::kRowsTogether;
    const int stagedRow =
        tile.elements * CV_ELEM_SIZE1(srcType) + (stencil.size.width - 1) * CV_ELEM_SIZE(srcType);
    const double block = kSetUp + kStagedByte * stagedRow * (tile.rows + stencil.size.height - 1) +
                         across * withIdle(runsInRows * divideUp(tile.rows + stencil.layers - 1,
                                                                 Tile::kRowsTogether),
                                           Tile::kThreads / runsInRows * runsInRows) +
                         down * withIdle(tile.elements * tile.rows / kDownResults, Tile::kThreads);
    return block / (tile.elements * tile.rows);
}

} // namespace

std::optional<PlannedTile> planTile(const Stencil& stencil, int srcType, int tableBytes, Size image,
                                    const Overrides& forced)
{
    const double elements = static_cast<double>(image.width) * CV_MAT_CN(srcType) * image.height;
    std::optional<PlannedTile> best;
    for (const int width : kTileWidths) {
        if (forced.blockWidth != 0 && width != 3 * forced.blockWidth)
            continue;
        const double wantedRows =
            std::clamp<double>(elements / kWantedTiles / width, 0, kTallestTile);
        const int mostRows =
            Tile::kDownRun *
            (forced.blockHeight != 0 ? forced.blockHeight : cvCeil(wantedRows / Tile::kDownRun));
        Tile tile = tallestTile(stencil, srcType, tableBytes, width, mostRows);
        // A little less can save a round that few threads would work in.
        for (int tried = 0; tried < 3 && tile.rows > 0; ++tried) {
            const double area = width * tile.rows;
            const double cost =
                costOf(stencil, tile, srcType) * std::max(kWantedTiles * area / elements, 1.0);
            if (!best || cost < best->cost)
                best = {tile, cost};
            tile.rows -= Tile::kDownRun;
            tile.sharedBytes -= Tile::kDownRun * tile.step;
        }
    }
    return best;
}

} // namespace cv::warpcv::detail

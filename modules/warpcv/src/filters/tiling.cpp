// SPDX-License-Identifier: Apache-2.0
// Chooses the tiles of stencil_tile.cuh.
#include "device/access/staging_layout.hpp"
#include "filters/steps.hpp"
#include "filters/tuning.hpp"
#include "runtime/launch_shape.hpp"

namespace cv::warpcv::detail {
namespace {

using device::kStagingChunk;
using Tile = device::StencilTile;

/// Rounds up to an odd number of chunks, so that eight consecutive rows start in different banks.
int oddStep(int bytes)
{
    return static_cast<int>(alignSize(bytes, kStagingChunk)) | kStagingChunk;
}

/// The tallest tile `elements` wide that fits in shared memory. It has 0 rows if none fits.
Tile tallestTile(const Stencil& stencil, int srcType, int tableBytes, int elements, int maxRows)
{
    const int channels = CV_MAT_CN(srcType);
    const int runsOfChannel = divideUp(elements / channels, Tile::kHorizontalRun);
    const int paddedPixels = runsOfChannel * Tile::kHorizontalRun;
    Tile tile{};
    tile.elements = elements;
    tile.runs = runsOfChannel * channels;
    tile.offset = static_cast<int>(alignSize(tableBytes, kStagingChunk));
    tile.step = oddStep(std::max(
        device::stagingStep((paddedPixels + stencil.size.width - 1) * CV_ELEM_SIZE(srcType)),
        paddedPixels * channels * static_cast<int>(sizeof(float))));
    const int halo = stencil.size.height - 1;
    const int fitting = (static_cast<int>(kMaxSharedBytes) - tile.offset) / tile.step;
    const int covered = Tile::kThreads / (elements / Tile::kVerticalWidth) * Tile::kVerticalRun;
    tile.rows = std::clamp(fitting - halo, 0, std::min(maxRows, covered)) & -Tile::kVerticalRun;
    tile.sharedBytes = tile.rows == 0 ? 0 : tile.offset + (tile.rows + halo) * tile.step;
    return tile;
}

/// The cost of one StencilRun::add.
double runCost(device::StencilOp op, int taps, int run, int width, double costOfValue)
{
    const bool sharesMiddle = op != device::StencilOp::Weighted && taps >= run;
    const int operations = sharesMiddle ? taps + 3 * run : taps * run;
    return (taps + run) * costOfValue + operations * width;
}

/// The number of items, plus an allowance for the threads that are idle in a round.
double withIdle(int items, int itemsInRound)
{
    return items + tuning::kIdleShare * (divideUp(items, itemsInRound) * Tile::kThreads - items);
}

double costOf(const Stencil& stencil, const Tile& tile, int srcType)
{
    constexpr double kSetUp = tuning::kSetUpCostPerThread * Tile::kThreads;
    constexpr int kDownResults = Tile::kVerticalRun * Tile::kVerticalWidth;
    double across = tuning::kStoreCost * Tile::kHorizontalRun;
    for (const device::TapSpan& span : stencil.spans)
        across +=
            runCost(stencil.op, span.length, Tile::kHorizontalRun, 1, tuning::kHorizontalLoadCost);
    const double down = runCost(stencil.op, stencil.layers, Tile::kVerticalRun,
                                Tile::kVerticalWidth, tuning::kVerticalLoadCost) +
                        tuning::kStoreCost * kDownResults;
    const int runsInRows = tile.runs * Tile::kRowsTogether;
    const int stagedRow =
        tile.elements * CV_ELEM_SIZE1(srcType) + (stencil.size.width - 1) * CV_ELEM_SIZE(srcType);
    const double block =
        kSetUp + tuning::kStagedByteCost * stagedRow * (tile.rows + stencil.size.height - 1) +
        across *
            withIdle(runsInRows * divideUp(tile.rows + stencil.layers - 1, Tile::kRowsTogether),
                     Tile::kThreads / runsInRows * runsInRows) +
        down * withIdle(tile.elements * tile.rows / kDownResults, Tile::kThreads);
    return block / (tile.elements * tile.rows);
}

} // namespace

std::optional<PlannedTile> planTile(const Stencil& stencil, int srcType, int tableBytes, Size image,
                                    const DeviceFacts& gpu, const Overrides& forced)
{
    const double wantedTiles = tuning::kStencilTilesPerProcessor * gpu.processors;
    const double elements = static_cast<double>(image.width) * CV_MAT_CN(srcType) * image.height;
    std::optional<PlannedTile> best;
    for (const int width : tuning::kStencilTileWidths) {
        if (forced.blockWidth != 0 && width != 3 * forced.blockWidth)
            continue;
        const double wantedRows =
            std::clamp<double>(elements / wantedTiles / width, 0, tuning::kMaxStencilTileRows);
        const int maxRows = Tile::kVerticalRun * (forced.blockHeight != 0
                                                      ? forced.blockHeight
                                                      : cvCeil(wantedRows / Tile::kVerticalRun));
        Tile tile = tallestTile(stencil, srcType, tableBytes, width, maxRows);
        for (int tried = 0; tried < tuning::kStencilTileHeightsTried && tile.rows > 0; ++tried) {
            const double area = width * tile.rows;
            const double cost =
                costOf(stencil, tile, srcType) * std::max(wantedTiles * area / elements, 1.0);
            if (!best || cost < best->cost)
                best = {tile, cost};
            tile.rows -= Tile::kVerticalRun;
            tile.sharedBytes -= Tile::kVerticalRun * tile.step;
        }
    }
    return best;
}

} // namespace cv::warpcv::detail

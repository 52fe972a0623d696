// SPDX-License-Identifier: Apache-2.0
// Chooses the tiles of stencil_tile.cuh.
#include "device/core/warp_size.hpp"
#include "filters/steps.hpp"
#include "filters/tuning.hpp"
#include "runtime/launch_shape.hpp"

#include <array>
#include <map>

namespace cv::warpcv::detail {
namespace {

using device::kWarpLanes;
using device::SmallDivisor;
using device::StencilOp;
using Tile = device::StencilTile;

constexpr int kSharedFloats = kMaxSharedBytes / sizeof(float);

constexpr int wholeQuads(int floats)
{
    return (floats + 3) & -4;
}

class TilePlanner {
public:
    TilePlanner(const Stencil& stencil, Tile::Form form, int srcType, const DeviceFacts& gpu)
        : op_(stencil.op), taps_(stencil.size), form_(form), channels_(CV_MAT_CN(srcType)),
          gpu_(gpu)
    {
    }

    /// The result's divisors are not set. Its pieceRows is 0 if the tile is impossible.
    Tile layOut(int pixels, int rows) const
    {
        Tile tile{};
        tile.form = form_;
        tile.pixels = pixels;
        tile.rows = rows;
        if (form_ != Tile::Form::BothAxes &&
            pixels * channels_ * rows > Tile::kThreads * Tile::kRun)
            return tile;
        const int longest = op_ == StencilOp::Sum ? Tile::kSumPiece : 2 * Tile::kSumPiece;
        // With three or four planes, the lowest tile has no room for a wider piece.
        const int widest = channels_ > 2 ? Tile::kSumPiece : longest;
        const Size most(std::min(taps_.width, widest), std::min(taps_.height, longest));
        tile.pieceCols = most.width;
        tile.planeStep = planeStep(pixels + wholeQuads(most.width - 1));
        tile.step = channels_ * tile.planeStep | 4;
        tile.weightStep = op_ == StencilOp::Weighted ? wholeQuads(most.width) : 0;

        // Weighted sums go row by row, so pieces that split a row have only that one.
        const int perRow = tile.step + (form_ == Tile::Form::Across ? tile.weightStep : 1);
        const int spare = kSharedFloats - tile.weightStep - rows * tile.step - 8;
        const int fitting = spare < 0 ? 0 : (spare / perRow & -4) + 1;
        tile.pieceRows = std::min(fitting, most.width < taps_.width ? 1 : most.height);
        const bool mustBeWhole = form_ == Tile::Form::BothAxes || op_ == StencilOp::Sum;
        if (mustBeWhole && tile.pieceRows < most.height)
            tile.pieceRows = 0;

        tile.downWeights = tile.weightStep * (form_ == Tile::Form::Across ? tile.pieceRows : 1);
        tile.offset =
            tile.downWeights + (form_ == Tile::Form::Across ? 4 : wholeQuads(tile.pieceRows));
        tile.sharedBytes = static_cast<int>(
            sizeof(float) * (tile.offset + (rows + wholeQuads(tile.pieceRows - 1)) * tile.step));
        return tile;
    }

    void setDivisors(Tile& tile) const
    {
        tile.channels = SmallDivisor(channels_);
        tile.elements = SmallDivisor(tile.pixels * channels_);
        tile.runsOfChannel = SmallDivisor(tile.pixels / Tile::kRun);
        tile.runsOfRow = SmallDivisor(tile.pixels / Tile::kRun * channels_);
        tile.stagingWarps = SmallDivisor(stagingWarps(tile));
    }

    /// Estimates the clocks of a launch. An SM issues four instructions in a clock, but only while
    /// its blocks do not all wait for memory or at a barrier.
    double clocks(const Tile& tile, Size image) const
    {
        const Work block = workOf(tile);
        const double blocks = std::ceil(1.0 * divideUp(image.width, tile.pixels) *
                                        divideUp(image.height, tile.rows) / gpu_.processors);
        const int resident = std::clamp(gpu_.residentBlocks(Tile::kThreads, tile.sharedBytes), 1,
                                        tuning::kMostStencilBlocks);
        const double busy = blocks * block.instructions / 4;
        const double waiting = std::max(blocks / resident, 1.0) * block.latency;
        return std::sqrt(busy * busy + waiting * waiting);
    }

private:
    struct Work {
        double instructions = 0; ///< Of all the warps.
        double latency = 0;      ///< The clocks of a block that has an SM to itself.

        void add(double times, int warps, double cost, double wait = 0)
        {
            instructions += times * warps * cost;
            latency += times * divideUp(warps, Tile::kThreads / kWarpLanes) *
                       (tuning::kClocksPerInstruction * cost + wait);
        }
    };

    /// The channels of a warp's pixels should start in different banks. A long column of taps
    /// leaves no room for that.
    int planeStep(int floats) const
    {
        constexpr int kBanks = 32;
        const int apart = channels_ == 2 ? kBanks / 2 : kBanks / 4;
        const bool spreads = channels_ > 1 && form_ != Tile::Form::Down;
        return spreads ? ((floats + apart - 1) & -apart) | apart : floats;
    }

    int stagingWarps(const Tile& tile) const
    {
        return divideUp((tile.pixels + tile.pieceCols - 1) * channels_, kWarpLanes);
    }

    double tapsCost(int taps, double loadCost) const
    {
        const int perTap = op_ == StencilOp::Minimum || op_ == StencilOp::Maximum ? 2 : 1;
        const bool sharesMiddle = op_ != StencilOp::Weighted && taps >= Tile::kRun;
        const int operations = sharesMiddle ? taps + 5 * Tile::kRun : taps * (Tile::kRun + 2);
        return perTap * operations + loadCost * (taps + Tile::kRun);
    }

    Work workOf(const Tile& tile) const
    {
        const double pieces =
            1.0 * divideUp(taps_.width, tile.pieceCols) * divideUp(taps_.height, tile.pieceRows);
        const int stagedRows = tile.rows + tile.pieceRows - 1;
        const int batches = divideUp(stagedRows, Tile::kRun);
        const auto warpsFor = [&](int rows) {
            return divideUp(tile.pixels * channels_ * rows, Tile::kRun * kWarpLanes);
        };
        Work work;
        work.add(1, Tile::kThreads / kWarpLanes, tuning::kSetUpCost);
        work.add(pieces, stagingWarps(tile) * batches,
                 tuning::kRunCost + tuning::kStagedRowCost * stagedRows / batches,
                 tuning::kMemoryClocks);
        const double across = tapsCost(tile.pieceCols, 1);
        const int layers = form_ == Tile::Form::Across ? 1 : tile.pieceRows;
        if (form_ == Tile::Form::BothAxes)
            work.add(1, warpsFor(alignSize(stagedRows, Tile::kRowsTogether)),
                     tuning::kRunCost + across);
        if (form_ == Tile::Form::Across)
            work.add(taps_.height * divideUp(taps_.width, tile.pieceCols), warpsFor(tile.rows),
                     across);
        work.add(form_ == Tile::Form::Down ? pieces : 1, warpsFor(tile.rows), tapsCost(layers, 2));
        work.add(1, warpsFor(tile.rows), tuning::kRunCost + tuning::kStoredRowCost * Tile::kRun);
        return work;
    }

    StencilOp op_;
    Size taps_;
    Tile::Form form_;
    int channels_;
    DeviceFacts gpu_;
};

std::optional<PlannedTile> cheapestTile(const TilePlanner& planner, Size image,
                                        const Overrides& forced)
{
    std::optional<PlannedTile> best;
    for (const int pixels : tuning::kStencilTileWidths) {
        for (const int rows : tuning::kStencilTileHeights) {
            const Tile tile = planner.layOut(pixels, rows);
            if (tile.pieceRows == 0)
                break;
            const double cost = forced.blockWidth == 0
                                    ? planner.clocks(tile, image)
                                    : std::abs(pixels - forced.blockWidth) +
                                          std::abs(rows / Tile::kRun - forced.blockHeight);
            if (!best || cost < best->cost)
                best = {tile, cost};
        }
    }
    if (best)
        planner.setDivisors(best->tile);
    return best;
}

} // namespace

std::optional<PlannedTile> planTile(const Stencil& stencil, Tile::Form form, int srcType,
                                    Size image, const DeviceFacts& gpu, const Overrides& forced)
{
    const Size taps = stencil.size;
    if (form == Tile::Form::BothAxes && std::max(taps.width, taps.height) > Tile::kSumPiece)
        return std::nullopt;
    // The search takes about as long as a launch, so each thread remembers its latest plans.
    constexpr size_t kRemembered = 256;
    thread_local std::map<std::array<int, 12>, std::optional<PlannedTile>> plans;
    if (plans.size() == kRemembered)
        plans.clear();
    const auto [plan, isNew] = plans.try_emplace(
        {divideUp(image.width, Tile::kRun), divideUp(image.height, Tile::kRun), taps.width,
         taps.height, static_cast<int>(stencil.op), static_cast<int>(form), CV_MAT_CN(srcType),
         gpu.processors, gpu.threadsPerProcessor, gpu.sharedBytesPerProcessor, forced.blockWidth,
         forced.blockHeight});
    if (isNew)
        plan->second = cheapestTile(TilePlanner(stencil, form, srcType, gpu), image, forced);
    return plan->second;
}

} // namespace cv::warpcv::detail

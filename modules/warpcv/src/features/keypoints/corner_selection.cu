// SPDX-License-Identifier: Apache-2.0
// Keeps each level's strongest corners, with no sort. The histogram gives the weakest strength that
// is kept, and the tiles' tallies then say where each tile's corners go. Among corners of that last
// strength, the first ones win.
#include "device/collective/block_sums.cuh"
#include "device/core/dependent_launch.cuh"
#include "device/core/memory.cuh"
#include "features/keypoints/corners_args.hpp"
#include "runtime/launch.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kSelectionThreads = kCornerStrengths;
constexpr int kSelectionWarps = kSelectionThreads / kWarpLanes;

/// Numbers of corners that are stronger than the cut-off, and that tie with it.
struct Tally {
    int stronger, tied;
};

struct CutOff {
    int strength;
    int tiesKept;
    int kept;
};

/// The whole block must call this.
__device__ CutOff cutOffOf(const CornerSearch& search, int* sumsOfWarps)
{
    __shared__ CutOff found;
    const int wanted = search.levels[blockIdx.y].wanted;
    const int strength = kCornerStrengths - 1 - threadX();
    const int own = loadAt<int>(search.histograms, blockIdx.y * kCornerStrengths + strength);
    const int stronger = sumInBlock(own, sumsOfWarps).upToOwn - own;
    if (stronger <= wanted && (stronger + own > wanted || strength == 0))
        found = {strength, wanted - stronger, min(stronger + own, wanted)};
    __syncthreads();
    return found;
}

__device__ Tally tallyOf(const CornerSearch& search, int tile, int strength)
{
    const auto atLeast = [&](int least) -> int {
        return loadAt<uint16_t>(search.tallies, size_t{1} * tile * kCornerStrengths + least);
    };
    const int stronger = strength + 1 < kCornerStrengths ? atLeast(strength + 1) : 0;
    return {stronger, atLeast(strength) - stronger};
}

/// A whole warp must call this. Returns the tally of the tiles up to this one.
__device__ Tally selectIn(const CornerSearch& search, int tile, const CutOff& cut, Tally earlier)
{
    const CornerLevel& level = search.levels[blockIdx.y];
    const size_t index = level.firstTile + tile;
    const int count = loadAt<uint16_t>(search.tallies, index * kCornerStrengths);
    const int lane = threadX() % kWarpLanes;
    for (int first = 0; first < count; first += kWarpLanes) {
        const uint32_t corner =
            first + lane < count
                ? loadAt<uint32_t>(search.corners, index * search.cornersPerTile() + first + lane)
                : 0;
        const int strength = static_cast<int>(corner >> 16);
        const bool isTied = strength == cut.strength && strength != 0;
        const uint32_t stronger = __ballot_sync(kEveryLane, strength > cut.strength ? 1 : 0);
        const uint32_t tied = __ballot_sync(kEveryLane, isTied ? 1 : 0);
        const int tiedBefore = earlier.tied + __popc(tied & ((1U << lane) - 1));
        if (strength > cut.strength || (isTied && tiedBefore < cut.tiesKept)) {
            const int place = level.firstPlace + earlier.stronger +
                              __popc(stronger & ((1U << lane) - 1)) + min(tiedBefore, cut.tiesKept);
            const uint32_t x =
                tile % level.tilesAcross * kCornerTileWidth + corner % kCornerTileWidth;
            const uint32_t y =
                tile / level.tilesAcross * kCornerTileHeight + (corner & 0xFFFF) / kCornerTileWidth;
            storeAt(search.places, place, x | y << 16);
            storeAt(search.scores, place,
                    search.reportsScores ? static_cast<float>(strength - 1) : 0.F);
        }
        earlier = {earlier.stronger + __popc(stronger), earlier.tied + __popc(tied)};
    }
    return earlier;
}

/// The blocks along y take the levels. Each warp takes a range of a level's tiles.
__global__ void __launch_bounds__(kSelectionThreads)
    cornerSelectionKernel(const __grid_constant__ CornerSearch search)
{
    __shared__ int sumsOfWarps[kSelectionWarps];
    const CornerLevel& level = search.levels[blockIdx.y];
    const int warps = static_cast<int>(gridDim.x) * kSelectionWarps;
    const int tilesEach = (level.tiles + warps - 1) / warps;
    const int ofBlock = static_cast<int>(blockIdx.x) * kSelectionWarps * tilesEach;
    if (blockIdx.x != 0 && ofBlock >= level.tiles && !search.clearsUnused)
        return;
    waitForPreviousKernel();
    const CutOff cut = cutOffOf(search, sumsOfWarps);
    if (blockIdx.x == 0 && threadX() == 0)
        storeAt(search.counts, blockIdx.y, cut.kept);
    for (unsigned place = cut.kept + blockIdx.x * kSelectionThreads + threadIdx.x;
         search.clearsUnused && place < static_cast<unsigned>(level.wanted);
         place += gridDim.x * kSelectionThreads) {
        storeAt(search.places, level.firstPlace + place, 0U);
        storeAt(search.scores, level.firstPlace + place, 0.F);
    }

    const auto sumOver = [&](int first, int end, int stride) {
        Tally sum{};
#pragma unroll 4
        for (int tile = first; tile < min(end, level.tiles); tile += stride) {
            const Tally own = tallyOf(search, level.firstTile + tile, cut.strength);
            sum = {sum.stronger + own.stronger, sum.tied + own.tied};
        }
        return sum;
    };
    const int ofWarp = ofBlock + threadX() / kWarpLanes * tilesEach;
    const Tally inBlock = sumOver(ofBlock + threadX() % kWarpLanes, ofWarp, kWarpLanes);
    const Tally before = sumOver(threadX(), ofBlock, kSelectionThreads);
    Tally earlier{sumInBlock(before.stronger, sumsOfWarps).total + sumOfLanes(inBlock.stronger),
                  sumInBlock(before.tied, sumsOfWarps).total + sumOfLanes(inBlock.tied)};
    for (int tile = ofWarp; tile < min(ofWarp + tilesEach, level.tiles); ++tile)
        earlier = selectIn(search, tile, cut, earlier);
}

} // namespace

cudaError_t launchCornerSelection(const CornerSearch& search, cudaStream_t stream)
{
    // Each block reads the tallies of all the tiles before its own, so their number is bounded.
    constexpr int kMostBlocks = 256;
    const int blocks =
        std::clamp(divideUp(search.levels[0].tiles, kSelectionWarps), 1, kMostBlocks);
    return launch<cornerSelectionKernel>(
        {dim3(blocks, search.levelCount), dim3(kSelectionThreads), 0}, stream, search);
}

} // namespace cv::warpcv::detail

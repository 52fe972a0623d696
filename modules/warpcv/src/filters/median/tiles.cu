// SPDX-License-Identifier: Apache-2.0
// Medians of moderate windows. A block ranks one channel of its tile's source, and then goes
// through those pixels in order until every window has passed half of its own.
#include "device/core/borders.cuh"
#include "device/core/dependent_launch.cuh"
#include "filters/median/block_ranks.cuh"
#include "filters/median/median_launch.hpp"
#include "filters/median/rank_masks.cuh"
#include "filters/tuning.hpp"
#include "runtime/launch.cuh"
#include "runtime/visit_sizes.hpp"

#include <cmath>

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kMaxTileThreads = 256;

template <class Bits>
using RanksOf =
    std::conditional_t<sizeof(Bits) == 1, CountedRanks, SortedRanks<typename KeyCodec<Bits>::Key>>;

/// Once the pixels are ranked, shared memory holds their indices in order, then the masks, and then
/// each window's count.
struct MedianTile {
    Neighbourhood around;
    int sourceShift, sourceRows; ///< The source's width is a power of two.
    SmallDivisor cols;
    int rows;

    __host__ __device__ int sourcePixels() const { return sourceRows << sourceShift; }
    __host__ __device__ int results() const { return cols.value() * rows; }
    __host__ __device__ int masksOffset() const { return RankMasks::padded(sourcePixels()) * 4; }

    __host__ __device__ int countsOffset() const
    {
        return masksOffset() + RankMasks::bytesFor(cols.value(), rows);
    }
};

template <class Bits>
__global__ void __launch_bounds__(kMaxTileThreads, sizeof(Bits) == 8 ? 2 : 4)
    tiledMedianKernel(const __grid_constant__ MedianTile tile)
{
    const Neighbourhood& around = tile.around;
    const int channel = static_cast<int>(blockIdx.x) % around.channels;
    const int left = static_cast<int>(blockIdx.x) / around.channels * tile.cols.value();
    const int top = static_cast<int>(tileY()) * tile.rows;
    const auto columnOf = [&](int index) { return index & ((1 << tile.sourceShift) - 1); };
    const auto pixelAt = [&](int index) {
        const int x = Replicate()(left - around.anchorX + columnOf(index), around.src.cols);
        const int y =
            Replicate()(top - around.anchorY + (index >> tile.sourceShift), around.src.rows);
        return loadAt<Bits>(around.src.row(y), x * around.channels + channel);
    };
    waitForPreviousKernel();
    if (top >= around.src.rows)
        return;

    const KeyCodec<Bits> codec(around.depth);
    Array<typename KeyCodec<Bits>::Key, kRankedPerThread> keys;
#pragma unroll
    for (int i = 0; i < kRankedPerThread; ++i)
        keys[i] = codec.keyOf(pixelAt(threadX() + i * blockWidth()));
    const Ranks ranks = RanksOf<Bits>::of(keys);
    __syncthreads();
    int* inOrder = sharedArray<int>();
#pragma unroll
    for (int i = 0; i < kRankedPerThread; ++i)
        inOrder[RankMasks::padded(ranks[i])] = threadX() + i * blockWidth();

    constexpr int kFound = -1;
    auto* counts = sharedArray<int16_t>(tile.countsOffset());
    const RankMasks masks(tile.masksOffset(), tile.cols.value(), tile.rows, around.cols);
    bool unfinished = true;
#pragma unroll 1
    for (int first = 0; __syncthreads_count(unfinished ? 1 : 0) != 0; first += RankMasks::kRanks) {
        masks.build(RankMasks::kRanks, [&](int rank, Reach& across, Reach& down) {
            const int index = inOrder[RankMasks::padded(first + rank)];
            across = {columnOf(index), columnOf(index)};
            down = {index >> tile.sourceShift, index >> tile.sourceShift};
        });
        unfinished = false;
#pragma unroll 1
        for (int i = threadX(); i < tile.results(); i += blockWidth()) {
            const int x = tile.cols.remainder(i);
            const int y = tile.cols.quotient(i);
            int before = first == 0 ? around.cols * around.rows / 2 : counts[i];
            if (left + x >= around.src.cols || top + y >= around.src.rows || before == kFound)
                continue;
            const int rank = masks.advance(x, y, before, UnitWeights());
            counts[i] = static_cast<int16_t>(rank < 0 ? before : kFound);
            unfinished |= rank < 0;
            if (rank >= 0)
                storeAt(around.dst.row(top + y), (left + x) * around.channels + channel,
                        pixelAt(inOrder[RankMasks::padded(first + rank)]));
        }
    }
}

/// A larger source has less halo to rank, but more pixels for each window to go through.
MedianTile cheapestTile(const Neighbourhood& around)
{
    const double rankCost =
        sizeShift(around.depth) == 0 ? tuning::kCountedRankCost : tuning::kSortedRankCost;
    MedianTile best{};
    double leastCost = INFINITY;
    for (const auto& [shift, rows] : {std::pair(5, 32), std::pair(6, 32), std::pair(6, 64)}) {
        if (rows < around.rows)
            continue;
        const MedianTile tile{around, shift, rows, SmallDivisor((1 << shift) - around.cols + 1),
                              rows - around.rows + 1};
        const double cost = tile.sourcePixels() * (rankCost / tile.results() + 1);
        if (cost < leastCost) {
            leastCost = cost;
            best = tile;
        }
    }
    return best;
}

} // namespace

cudaError_t launchTiledMedian(const Neighbourhood& around, cudaStream_t stream)
{
    const MedianTile tile = cheapestTile(around);
    return visitElementSize(around.depth, [&](auto bits) {
        using Bits = decltype(bits);
        const size_t bytes =
            std::max<size_t>(RanksOf<Bits>::bytesFor(tile.sourcePixels()),
                             tile.countsOffset() + tile.results() * sizeof(int16_t));
        const dim3 grid = gridOf(divideUp(around.src.cols, tile.cols.value()) * around.channels,
                                 divideUp(around.src.rows, tile.rows));
        return launch<tiledMedianKernel<Bits>>(
            {grid, dim3(tile.sourcePixels() / kRankedPerThread), bytes}, stream, tile);
    });
}

} // namespace cv::warpcv::detail

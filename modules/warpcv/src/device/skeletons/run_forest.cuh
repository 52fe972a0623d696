// SPDX-License-Identifier: Apache-2.0
// The skeleton of connected-component labelling: union-find over the bit runs of a bit plane.
//
// One launch joins the runs of each tile in shared memory, and a second joins the tiles. Runs are
// numbered in raster order and a tree's root is its lowest number, so no root depends on timing.
#pragma once

#include "device/collective/block_sums.cuh"
#include "device/core/atomics.cuh"
#include "device/skeletons/bit_runs.cuh"

namespace cv::warpcv::device {

constexpr int kForestTileWords = 8;
constexpr int kForestTileRows = 32;
constexpr int kForestThreads = kForestTileWords * kForestTileRows;

/// joinAcrossTiles has several threads for each word of a tile's top row, and one for each word of
/// its left and right columns.
constexpr int kSeamThreadsPerWord = 8;
constexpr int kSeamThreads = kForestTileWords * kSeamThreadsPerWord + 2 * kForestTileRows;

/// The root of every tree that has an anchored run.
constexpr unsigned kAnchor = 0;

__device__ __forceinline__ unsigned nodeOf(unsigned wordIndex, int run)
{
    return (wordIndex + 1) * RunForest::kRunsPerWord + run;
}

__device__ __forceinline__ unsigned wordIndexOf(unsigned node)
{
    return node / RunForest::kRunsPerWord - 1;
}

/// The first runs of all words are stored together, then all the second runs, and so on, so that a
/// sparse plane touches little memory.
__device__ __forceinline__ unsigned* parentOf(const RunForest& forest, unsigned node)
{
    const auto slotsPerRun = static_cast<unsigned>(forest.bits.count()) + 1;
    const unsigned slot =
        node % RunForest::kRunsPerWord * slotsPerRun + node / RunForest::kRunsPerWord;
    return contended<unsigned>(forest.parents + slot * sizeof(unsigned));
}

/// Finds the root, and shortens the path on the way. Any node that was once a parent remains an
/// ancestor, so neither a stale read nor a lost write does harm.
__device__ __forceinline__ unsigned rootOf(const RunForest& forest, unsigned node)
{
    constexpr int kCachedSteps = 4;
    unsigned parent = *parentOf(forest, node);
    for (int steps = 0; parent != node; ++steps) {
        // A long path is read past L1, so that each thread gains from the others' shortcuts.
        const unsigned grandparent =
            steps < kCachedSteps ? *parentOf(forest, parent)
                                 : *static_cast<volatile unsigned*>(parentOf(forest, parent));
        if (grandparent != parent)
            *parentOf(forest, node) = grandparent;
        node = parent;
        parent = grandparent;
    }
    return node;
}

__device__ __forceinline__ void unite(const RunForest& forest, unsigned a, unsigned b)
{
    for (;;) {
        a = rootOf(forest, a);
        b = rootOf(forest, b);
        if (a == b)
            return;
        const unsigned later = max(a, b);
        b = min(a, b);
        a = atomicCAS(parentOf(forest, later), later, b);
        if (a == later)
            return;
    }
}

/// The position of one word of the block's tile. By default it is this thread's word.
struct ForestPosition {
    int column = threadX() % kForestTileWords;
    int row = threadX() / kForestTileWords;
    int x = static_cast<int>(blockIdx.x) * kForestTileWords + column;
    int y = static_cast<int>(tileY()) * kForestTileRows + row;

    __device__ bool isIn(const BitPlane& plane) const { return x < plane.words && y < plane.rows; }

    __device__ unsigned indexIn(const BitPlane& plane, int dx = 0, int dy = 0) const
    {
        return static_cast<unsigned>(y + dy) * plane.words + x + dx;
    }

    __device__ bool tileHolds(int dx, int dy) const
    {
        return within(column + dx, kForestTileWords) && row + dy >= 0;
    }
};

/// A block's shared memory while it joins its tile, whose runs are numbered from 1 with no gaps.
///
/// All threads alternate between hooking roots to lower-numbered ones and flattening the trees. A
/// search for the roots of each contact took ten times as long on noise, because its loops diverge.
struct TileForest {
    static constexpr int kNodes = kForestThreads * RunForest::kRunsPerWord + 1;

    uint32_t words[kForestThreads];
    unsigned firstNodes[kForestThreads];
    unsigned ofWarps[kForestThreads / kWarpLanes];
    unsigned parents[kNodes];
    uint16_t roots[kNodes]; ///< Equals `parents` after flatten(). hook() does not change it.

    /// Points every node at its root. The whole block must call it, after a barrier. Ends with one.
    __device__ __forceinline__ void flatten(unsigned nodes)
    {
        for (bool flat = false; !flat;) {
#pragma unroll 2
            for (unsigned node = threadIdx.x; node < nodes; node += kForestThreads)
                roots[node] = static_cast<uint16_t>(parents[parents[parents[parents[node]]]]);
            __syncthreads();
            flat = true;
#pragma unroll 2
            for (unsigned node = threadIdx.x; node < nodes; node += kForestThreads) {
                parents[node] = roots[roots[node]];
                flat = flat && parents[node] == roots[node];
            }
            flat = __syncthreads_and(flat ? 1 : 0) != 0;
        }
    }

    /// Tries to join the trees of `a` and `b`, and returns whether their roots differed. Another
    /// thread's hook may win, so the caller must then try again.
    __device__ __forceinline__ bool hook(unsigned a, unsigned b)
    {
        const unsigned first = min(unsigned{roots[a]}, unsigned{roots[b]});
        const unsigned later = max(unsigned{roots[a]}, unsigned{roots[b]});
        if (first != later)
            atomicMin(parents + later, first);
        return first != later;
    }
};

/// Joins the runs of one tile, in a one-dimensional block of kForestThreads. `word` is this
/// thread's word. Runs that contain an `anchored` bit get kAnchor as their root.
__device__ __forceinline__ void joinWithinTile(const RunForest& forest, uint32_t word,
                                               uint32_t anchored = 0)
{
    TileForest& tile = *sharedArray<TileForest>();
    const ForestPosition place{};
    if (place.x == 0 && place.y == 0)
        *parentOf(forest, kAnchor) = kAnchor;
    const int runs = __popc(runStarts(word));
    const auto [last, total] = sumInBlock<unsigned>(runs, tile.ofWarps);
    if (total == 0)
        return;
    const unsigned first = last + 1 - runs;
    tile.words[threadX()] = word;
    tile.firstNodes[threadX()] = first;
    for (unsigned node = threadX() == 0 ? kAnchor : first; node <= last; ++node)
        tile.parents[node] = tile.roots[node] = static_cast<uint16_t>(node);
    forEachBit(runStarts(word & anchored), [&](int bit) {
        const unsigned node = first + runAt(word, bit);
        tile.parents[node] = tile.roots[node] = kAnchor;
    });
    __syncthreads();

    const auto threadAt = [](int dx, int dy) { return threadX() + dy * kForestTileWords + dx; };
    Contacts open(
        [&](int dx, int dy) { return place.tileHolds(dx, dy) ? tile.words[threadAt(dx, dy)] : 0; },
        forest.diagonals);
    for (;;) {
        open.keepIf([&](int run, int dx, int dy, int otherRun) {
            return tile.hook(first + run, tile.firstNodes[threadAt(dx, dy)] + otherRun);
        });
        if (__syncthreads_and(open.empty() ? 1 : 0) != 0)
            break;
        tile.flatten(total + 1);
    }

    // `parents` is reused to map each run's number in the tile to its number in the whole plane.
    const unsigned index = place.indexIn(forest.bits);
    for (int run = 0; run < runs; ++run)
        tile.parents[first + run] = nodeOf(index, run);
    __syncthreads();
    for (int run = 0; run < runs; ++run)
        *parentOf(forest, nodeOf(index, run)) = tile.parents[tile.roots[first + run]];
}

/// Joins runs across the edges of tiles. It needs a later launch with the same grid, and
/// one-dimensional blocks of kSeamThreads.
__device__ __forceinline__ void joinAcrossTiles(const RunForest& forest)
{
    constexpr int kShare = kWordBits / kSeamThreadsPerWord;
    const int atSide = threadX() - kForestTileWords * kSeamThreadsPerWord;
    const bool onRight = atSide >= kForestTileRows;
    const ForestPosition place =
        atSide < 0 ? ForestPosition{threadX() / kSeamThreadsPerWord, 0}
                   : ForestPosition{onRight ? kForestTileWords - 1 : 0, atSide % kForestTileRows};
    const auto near = [&](int dx, int dy) {
        return wordAt(forest.bits, place.x + dx, place.y + dy);
    };
    uint32_t chosen = kWholeRun<kShare> << threadX() % kSeamThreadsPerWord * kShare;
    if (atSide >= 0) {
        // Skip a contact that is implied: each tile has joined its own pixel to the one above, and
        // the row above joins the two tiles.
        const uint32_t implied = near(0, -1) & leftOfEach(0, near(-1, -1));
        chosen = onRight ? 1U << (kWordBits - 1) : 1U & ~implied;
        chosen = place.row > 0 ? chosen : 0;
    }
    Contacts(near, forest.diagonals, chosen).keepIf([&](int run, int dx, int dy, int otherRun) {
        if (!place.tileHolds(dx, dy))
            unite(forest, nodeOf(place.indexIn(forest.bits), run),
                  nodeOf(place.indexIn(forest.bits, dx, dy), otherRun));
        return false;
    });
}

} // namespace cv::warpcv::device

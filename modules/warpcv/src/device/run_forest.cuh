// SPDX-License-Identifier: Apache-2.0
// The skeleton of connected components: union and find over the runs of a bit plane.
//
// One launch joins the runs of each tile in shared memory, and a second joins the tiles. Runs are
// numbered in reading order and a tree's root is its least, so no root depends on timing.
#pragma once

#include "device/atomics.cuh"
#include "device/bit_plane.hpp"
#include "device/borders.cuh"
#include "device/selection.cuh"
#include "device/threads.cuh"

namespace cv::warpcv::device {

constexpr int kForestTileWords = 8;
constexpr int kForestTileRows = 32;
constexpr int kForestThreads = kForestTileWords * kForestTileRows;
constexpr size_t kForestSharedBytes =
    ((kForestThreads + 1) * RunForest::kRunsPerWord + kForestThreads) * sizeof(unsigned);

/// The root of every tree that has an anchored run.
constexpr unsigned kAnchor = 0;

/// 0 outside the plane.
__device__ __forceinline__ uint32_t wordAt(const BitPlane& plane, int x, int y)
{
    return within(x, plane.words) && within(y, plane.rows)
               ? loadAt<uint32_t>(plane.data, static_cast<size_t>(y) * plane.words + x)
               : 0;
}

/// Each pixel's left neighbour, and its right one.
__device__ __forceinline__ uint32_t leftOfEach(uint32_t word, uint32_t previousWord = 0)
{
    return word << 1 | previousWord >> (kWordBits - 1);
}

__device__ __forceinline__ uint32_t rightOfEach(uint32_t word, uint32_t nextWord)
{
    return word >> 1 | nextWord << (kWordBits - 1);
}

__device__ __forceinline__ uint32_t runStarts(uint32_t word)
{
    return word & ~leftOfEach(word);
}

/// Which of the word's runs holds that bit.
__device__ __forceinline__ int runAt(uint32_t word, int bit)
{
    return __popc(runStarts(word) << (kWordBits - 1 - bit)) - 1;
}

__device__ __forceinline__ unsigned nodeOf(unsigned wordIndex, int run)
{
    return (wordIndex + 1) * RunForest::kRunsPerWord + run;
}

__device__ __forceinline__ unsigned wordIndexOf(unsigned node)
{
    return node / RunForest::kRunsPerWord - 1;
}

/// All first runs lie together, then all second ones, so that a sparse plane touches little memory.
__device__ __forceinline__ unsigned slotOf(unsigned node, unsigned words)
{
    return node % RunForest::kRunsPerWord * (words + 1) + node / RunForest::kRunsPerWord;
}

/// Any value that a parent has had is an ancestor for good, so a stale one does no harm.
struct GlobalParents {
    const RunForest& forest;

    __device__ unsigned* slot(unsigned node) const
    {
        const unsigned index = slotOf(node, static_cast<unsigned>(forest.bits.count()));
        return contended<unsigned>(forest.parents + index * sizeof(unsigned));
    }

    __device__ unsigned get(unsigned node) const { return *slot(node); }
    __device__ void lower(unsigned node, unsigned ancestor) const { *slot(node) = ancestor; }
};

/// Atomic throughout, which shared memory makes cheap, so that racecheck has nothing to excuse.
struct SharedParents {
    __device__ static unsigned* slot(unsigned node)
    {
        return sharedArray<unsigned>() + kForestThreads + slotOf(node, kForestThreads);
    }

    __device__ static unsigned get(unsigned node) { return atomicMin(slot(node), node); }
    __device__ static void lower(unsigned node, unsigned ancestor)
    {
        atomicMin(slot(node), ancestor);
    }
};

/// Halves the path as it goes.
template <class Parents>
__device__ __forceinline__ unsigned rootOf(const Parents& parents, unsigned node)
{
    unsigned parent = parents.get(node);
    while (parent != node) {
        const unsigned grandparent = parents.get(parent);
        if (grandparent != parent)
            parents.lower(node, grandparent);
        node = parent;
        parent = grandparent;
    }
    return node;
}

template <class Parents>
__device__ __forceinline__ void unite(const Parents& parents, unsigned a, unsigned b)
{
    for (;;) {
        a = rootOf(parents, a);
        b = rootOf(parents, b);
        if (a == b)
            return;
        const unsigned later = max(a, b);
        b = min(a, b);
        a = atomicCAS(parents.slot(later), later, b);
        if (a == later)
            return;
    }
}

/// Calls `link(run, dx, dy, otherRun)` for the contacts of a word's runs with those to their left
/// and above, except where other contacts imply them. `near(dx, dy)` gives the words.
template <class Near, class Link>
__device__ __forceinline__ void forEachContact(bool diagonals, Near near, Link link)
{
    const uint32_t own = near(0, 0);
    if (own == 0)
        return;
    const uint32_t left = leftOfEach(own, near(-1, 0));
    if ((own & left & 1U) != 0)
        link(0, -1, 0, runAt(near(-1, 0), kWordBits - 1));
    const uint32_t above = near(0, -1);
    const uint32_t aboveLeft = leftOfEach(above, near(-1, -1));
    const uint32_t straight = own & above & ~(left & aboveLeft);
    const uint32_t open = diagonals ? own & ~above : 0;
    const uint32_t leftwards = open & aboveLeft & ~left;
    const uint32_t rightwards = open & rightOfEach(above, near(1, -1)) & ~rightOfEach(own, 0);
#pragma unroll 1
    for (int shift = -1; shift <= 1; ++shift) {
        const uint32_t slanted = shift < 0 ? leftwards : rightwards;
        forEachBit(shift == 0 ? straight : slanted, [&](int bit) {
            const int dx = (bit + shift + kWordBits) / kWordBits - 1;
            link(runAt(own, bit), dx, -1, runAt(near(dx, -1), bit + shift - dx * kWordBits));
        });
    }
}

/// The word that falls to a thread, in blocks of a tile's shape.
struct ForestPlace {
    int x = static_cast<int>(blockIdx.x) * kForestTileWords + threadX();
    int y = static_cast<int>(tileY()) * kForestTileRows + threadY();

    __device__ bool isIn(const BitPlane& plane) const { return x < plane.words && y < plane.rows; }

    __device__ unsigned indexIn(const BitPlane& plane, int dx = 0, int dy = 0) const
    {
        return static_cast<unsigned>(y + dy) * plane.words + x + dx;
    }

    __device__ static bool tileHolds(int dx, int dy)
    {
        return within(threadX() + dx, kForestTileWords) && threadY() + dy >= 0;
    }
};

/// For the whole block. `word` is the thread's, and the runs that have an `anchored` bit get
/// kAnchor for their root.
__device__ __forceinline__ void joinWithinTile(const RunForest& forest, uint32_t word,
                                               uint32_t anchored = 0)
{
    const SharedParents local;
    const GlobalParents global{forest};
    const int thread = threadInBlock();
    const int runs = __popc(runStarts(word));
    sharedArray<uint32_t>()[thread] = word;
    for (int run = 0; run < runs; ++run)
        *SharedParents::slot(nodeOf(thread, run)) = nodeOf(thread, run);
    forEachBit(runStarts(word & anchored),
               [&](int bit) { *SharedParents::slot(nodeOf(thread, runAt(word, bit))) = kAnchor; });
    if (thread == 0)
        *SharedParents::slot(kAnchor) = kAnchor;
    if (thread == 0 && blockIdx.x == 0 && tileY() == 0)
        *global.slot(kAnchor) = kAnchor;
    __syncthreads();

    const auto threadAt = [=](int dx, int dy) { return thread + dy * kForestTileWords + dx; };
    forEachContact(
        forest.diagonals,
        [&](int dx, int dy) {
            return ForestPlace::tileHolds(dx, dy) ? sharedArray<uint32_t>()[threadAt(dx, dy)] : 0;
        },
        [&](int run, int dx, int dy, int otherRun) {
            unite(local, nodeOf(thread, run), nodeOf(threadAt(dx, dy), otherRun));
        });
    __syncthreads();

    const ForestPlace place;
    for (int run = 0; run < runs; ++run) {
        unsigned root = rootOf(local, nodeOf(thread, run));
        if (root != kAnchor) {
            const auto owner = static_cast<int>(wordIndexOf(root));
            root = nodeOf(place.indexIn(forest.bits, owner % kForestTileWords - threadX(),
                                        owner / kForestTileWords - threadY()),
                          root % RunForest::kRunsPerWord);
        }
        *global.slot(nodeOf(place.indexIn(forest.bits), run)) = root;
    }
}

/// For blocks of the same shape, in a later launch.
__device__ __forceinline__ void joinAcrossTiles(const RunForest& forest)
{
    if (ForestPlace::tileHolds(-1, -1) && ForestPlace::tileHolds(1, -1))
        return;
    const ForestPlace place;
    forEachContact(
        forest.diagonals,
        [&](int dx, int dy) { return wordAt(forest.bits, place.x + dx, place.y + dy); },
        [&](int run, int dx, int dy, int otherRun) {
            if (!ForestPlace::tileHolds(dx, dy))
                unite(GlobalParents{forest}, nodeOf(place.indexIn(forest.bits), run),
                      nodeOf(place.indexIn(forest.bits, dx, dy), otherRun));
        });
}

} // namespace cv::warpcv::device

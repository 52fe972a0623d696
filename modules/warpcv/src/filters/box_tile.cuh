// SPDX-License-Identifier: Apache-2.0
// The tile that the large 8U box filters share. The vertical pass runs first on the staged source,
// with four columns for each thread. The horizontal pass then runs along its intermediate rows.
#pragma once

#include "device/access/unaligned_store.cuh"
#include "device/core/dependent_launch.cuh"
#include "device/core/warp_size.hpp"
#include "device/skeletons/stencil_source.cuh"
#include "filters/filters_launch.hpp"
#include "runtime/launch.cuh"

namespace cv::warpcv::detail {

constexpr int kBoxRows = 32;
constexpr int kBoxStripRows = kBoxRows / 2;
constexpr int kBoxBytes = 192; ///< Whole pixels, in whole chunks for each of four warps.
constexpr int kBoxThreads = 128;

/// Shared memory holds the staged pixels, which the results overwrite, followed by the intermediate
/// rows that the vertical pass writes.
struct BoxTile {
    /// The step of the results in shared memory. An odd number of chunks avoids bank conflicts.
    static constexpr int kResultStep = kBoxBytes + device::kStagingChunk;

    device::Neighbourhood around;
    int step;
    int alignmentShift; ///< The bytes before the window in a staged row's first word.
    int words;          ///< The number of words that cover a staged row.
    int intermediateOffset, intermediateStep, intermediateRows;

    /// There are `rows` intermediate rows, each with `wordsPerWord` words for each staged word.
    BoxTile(const device::Neighbourhood& neighbourhood, int wordsPerWord, int rows)
        : around(neighbourhood), alignmentShift(-around.anchorX * around.channels & 3),
          intermediateRows(rows)
    {
        const int bytes = kBoxBytes + (around.cols - 1) * around.channels;
        step = device::stagingStep(bytes);
        words = divideUp(alignmentShift + bytes, 4);
        intermediateOffset = std::max(step * (kBoxRows + around.rows - 1), kResultStep * kBoxRows);
        intermediateStep = (wordsPerWord * words + 1) * 4;
    }

    LaunchShape shape() const
    {
        return {
            gridOf(divideUp(around.rowElements(), kBoxBytes), divideUp(around.src.rows, kBoxRows)),
            dim3(kBoxThreads),
            static_cast<size_t>(intermediateOffset + intermediateStep * intermediateRows)};
    }

    __device__ static int left() { return static_cast<int>(blockIdx.x) * kBoxBytes; }
    __device__ static int top() { return static_cast<int>(device::tileY()) * kBoxRows; }

    template <class T>
    __device__ T* intermediateRow(int row) const
    {
        return device::sharedArray<T>(intermediateOffset + row * intermediateStep);
    }

    /// Stages the tile, and calls `reduceStrip(word, firstRow, bytesAt)` for each column of words
    /// in each strip of kBoxStripRows rows. `bytesAt(i)` is that word in row i of the strip's
    /// window. Ends with a barrier.
    template <class ReduceStrip>
    __device__ __forceinline__ void verticalPass(int channels, ReduceStrip reduceStrip) const
    {
        // Results outside the image are computed but never written, so their source is not staged.
        const device::Window tile{left() / channels, top(), kBoxBytes / channels, kBoxRows};
        const device::Window window = withHalo(around, tile.clippedTo(around.src));
        const device::StagedWindow staged(window, channels, 0, step);
        stageWithBorders(staged, window, around);
        for (int item = device::threadX(); item < 2 * words; item += kBoxThreads) {
            const int firstRow = item < words ? 0 : kBoxStripRows;
            const int word = item < words ? item : item - words;
            const int origin = staged.offsetOf(window.left * channels - alignmentShift + 4 * word,
                                               window.top + firstRow);
            reduceStrip(word, firstRow, [&](int row) {
                return *device::sharedArray<uint32_t>(origin + row * step);
            });
        }
        __syncthreads();
    }

    /// Stores one chunk of results at `byte` of the tile's row `row`, clipped to the image.
    __device__ __forceinline__ void write(int byte, int row,
                                          const device::Words<device::kStagingChunk>& chunk) const
    {
        if (top() + row < around.src.rows)
            device::storeBytesWithinRow<device::kStagingChunk>(
                around.dst.row(top() + row), left() + byte, around.rowElements(), chunk);
    }
};

/// Whether the source is 8U, and the box is short enough that a column's sum fits 16 bits and
/// BoxTile's arithmetic does not overflow.
inline bool mayFitBoxTile(const device::Neighbourhood& around)
{
    return around.depth == DEPTH_8U && around.rows <= UINT16_MAX / UINT8_MAX;
}

} // namespace cv::warpcv::detail

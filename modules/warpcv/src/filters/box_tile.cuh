// SPDX-License-Identifier: Apache-2.0
// What the kernels for large boxes of bytes share. Threads first walk down a staged tile, four
// columns at a time, and then along the rows of what that left.
#pragma once

#include "device/dependent_launch.cuh"
#include "device/stencil_source.cuh"
#include "device/unaligned_store.cuh"
#include "device/warp_size.hpp"
#include "filters/kernels.hpp"
#include "runtime/launch.cuh"

namespace cv::warpcv::detail {

constexpr int kBoxRows = 32;
constexpr int kBoxStripRows = kBoxRows / 2;
constexpr int kBoxBytes = 192; ///< Whole pixels, in whole chunks for each of four warps.
constexpr int kBoxThreads = 128;

/// Shared memory holds the staged pixels, which the results replace, and then the folded columns.
struct BoxTile {
    /// Bytes between the results' rows: an odd number of chunks, which spreads them over the banks.
    static constexpr int kResultStep = kBoxBytes + device::kStagingChunk;

    device::Neighbourhood around;
    int step;
    int lead;  ///< The bytes before the window in a staged row's first word.
    int words; ///< That cover a staged row.
    int foldedOffset, foldedStep, foldedRows;

    /// A row of the folded columns has `wordsPerWord` for each staged word.
    BoxTile(const device::Neighbourhood& neighbourhood, int wordsPerWord, int rows)
        : around(neighbourhood), lead(-around.anchorX * around.channels & 3), foldedRows(rows)
    {
        const int bytes = kBoxBytes + (around.cols - 1) * around.channels;
        step = device::stagingStep(bytes);
        words = divideUp(lead + bytes, 4);
        foldedOffset = std::max(step * (kBoxRows + around.rows - 1), kResultStep * kBoxRows);
        foldedStep = (wordsPerWord * words + 1) * 4;
    }

    LaunchShape shape() const
    {
        return {
            gridOf(divideUp(around.rowElements(), kBoxBytes), divideUp(around.src.rows, kBoxRows)),
            dim3(kBoxThreads), static_cast<size_t>(foldedOffset + foldedStep * foldedRows)};
    }

    __device__ static int left() { return static_cast<int>(blockIdx.x) * kBoxBytes; }
    __device__ static int top() { return static_cast<int>(device::tileY()) * kBoxRows; }

    template <class T>
    __device__ T* foldedRow(int row) const
    {
        return device::sharedArray<T>(foldedOffset + row * foldedStep);
    }

    /// Stages the tile, calls `fold(word, firstRow, bytesAt)` for each strip of each word, and ends
    /// with a barrier. `bytesAt(i)` is that word in row i of the strip's window.
    template <class Fold>
    __device__ __forceinline__ void foldColumns(int channels, Fold fold) const
    {
        // What lies beyond the image is folded too, but never written, and so need not be staged.
        const device::Window tile{left() / channels, top(), kBoxBytes / channels, kBoxRows};
        const device::Window window = reachOf(around, tile.clippedTo(around.src));
        const device::StagedWindow staged(window, channels, 0, step);
        stageWithBorders(staged, window, around);
        for (int item = device::threadX(); item < 2 * words; item += kBoxThreads) {
            const int firstRow = item < words ? 0 : kBoxStripRows;
            const int word = item < words ? item : item - words;
            const int origin =
                staged.offsetOf(window.left * channels - lead + 4 * word, window.top + firstRow);
            fold(word, firstRow,
                 [&](int row) { return *device::sharedArray<uint32_t>(origin + row * step); });
        }
        __syncthreads();
    }

    /// For a chunk of the tile.
    __device__ __forceinline__ void write(int byte, int row,
                                          const device::Words<device::kStagingChunk>& chunk) const
    {
        if (top() + row < around.src.rows)
            device::writeBytesAnywhere<device::kStagingChunk>(
                around.dst.row(top() + row), left() + byte, around.rowElements(), chunk);
    }
};

/// Keeps the arithmetic of a BoxTile from overflowing, and a column's sum within 16 bits.
inline bool mayFitBoxTile(const device::Neighbourhood& around)
{
    return around.depth == DEPTH_8U && around.rows <= UINT16_MAX / UINT8_MAX;
}

} // namespace cv::warpcv::detail

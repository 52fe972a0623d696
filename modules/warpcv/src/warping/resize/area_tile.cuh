// SPDX-License-Identifier: Apache-2.0
// Area interpolation that shrinks strongly, where a thread for each output element would leave the
// GPU idle. It takes the interpolations of resize_tile.cuh, and gives the same bits.
//
// The order of additions is fixed, but the source rows' sums do not depend on each other. So a
// block takes part of one output row, and spreads the sums of its source rows over its threads.
#pragma once

#include "device/access/staged_window.cuh"
#include "device/core/borders.cuh"
#include "device/core/dependent_launch.cuh"
#include "device/core/small_divisor.hpp"
#include "device/sampling/resize_args.hpp"
#include "device/sampling/tap_shapes.cuh"

namespace cv::warpcv::device {

struct AreaJob {
    ResizeJob resize;
    AreaTile tile;
    uint8_t* rowSums;

    /// Shared memory holds the taps of the block's columns, the rows' sums, and the staged source.
    __host__ __device__ int sumsOffset() const { return tile.cols * sizeof(AreaTaps); }

    __host__ __device__ int stagingOffset() const
    {
        const int sums = tile.stagedRows * tile.cols * resize.channels;
        return sumsOffset() + (sums * 4 + kStagingChunk - 1) / kStagingChunk * kStagingChunk;
    }

    __device__ uint8_t* rowSumsOf(int y) const
    {
        return rowSums + size_t{4} * y * resize.dst.cols * resize.channels;
    }
};

template <class Interpolation>
class AreaShrink {
    using T = typename Interpolation::Element;
    using RowSum = decltype(std::declval<Interpolation>().add(0, T{}, 0));
    using Total = decltype(std::declval<Interpolation>().addRow(0, 0, 0));

public:
    __device__ explicit AreaShrink(const AreaJob& job)
        : job_(job), resize_(job.resize), tile_(job.tile), interpolation_(job.resize)
    {
    }

    __device__ __forceinline__ void runTile() const
    {
        const int y = static_cast<int>(tileY());
        const int left = static_cast<int>(blockIdx.x) * tile_.cols;
        const int cols = min(tile_.cols, resize_.dst.cols - left);
        const int elements = cols * resize_.channels;
        if (threadX() < cols)
            sharedArray<AreaTaps>()[threadX()] = interpolation_.column(left + threadX(), 0);
        waitForPreviousKernel();
        if (y >= (tile_.isSplit ? (resize_.src.rows - 1) / tile_.stagedRows + 1 : resize_.dst.rows))
            return;
        const AreaTaps row =
            tile_.isSplit
                ? AreaTaps{y * tile_.stagedRows,
                           min(tile_.stagedRows, resize_.src.rows - y * tile_.stagedRows), 0, 0, 0}
                : interpolation_.row(y);
        Total total = 0;
#pragma unroll 1
        for (int top = row.first; top <= row.last(); top += tile_.stagedRows) {
            const int rows = min(tile_.stagedRows, row.last() + 1 - top);
            sumRows(cols, top, rows);
#pragma unroll 4
            for (int i = 0; i < rows && threadX() < elements; ++i) {
                const RowSum across = sums()[i * elements + threadX()];
                if (tile_.isSplit)
                    storeAt(job_.rowSumsOf(top + i), left * resize_.channels + threadX(), across);
                else
                    total = interpolation_.addRow(total, across, row.weightAt(top + i));
            }
        }
        if (!tile_.isSplit && threadX() < elements)
            storeAt(resize_.dst.row(y), left * resize_.channels + threadX(),
                    interpolation_.finish(total, row,
                                          sharedArray<AreaTaps>()[threadX() / resize_.channels]));
    }

    /// The second launch of a split tile, with a warp for each output element.
    __device__ __forceinline__ void addRowSums() const
    {
        constexpr int kBatch = 8;
        const int element = static_cast<int>(blockIdx.x);
        const int y = static_cast<int>(tileY());
        const AreaTaps row = interpolation_.row(y);
        waitForPreviousKernel();
        Total total = 0;
#pragma unroll 1
        for (int top = row.first; top <= row.last(); top += kBatch * kWarpLanes) {
            auto* fetched = sharedArray<RowSum>();
#pragma unroll
            for (int i = threadX(); i < kBatch * kWarpLanes; i += kWarpLanes)
                fetched[i] = loadAt<RowSum>(job_.rowSumsOf(min(top + i, row.last())), element);
            __syncwarp();
#pragma unroll 8
            for (int i = 0; i < min(kBatch * kWarpLanes, row.last() + 1 - top); ++i)
                total = interpolation_.addRow(total, fetched[i], row.weightAt(top + i));
            __syncwarp();
        }
        if (threadX() == 0)
            storeAt(resize_.dst.row(y), element,
                    interpolation_.finish(total, row,
                                          interpolation_.column(element / resize_.channels, 0)));
    }

    static constexpr int kRowSumsSharedBytes = 1 << 10;

private:
    __device__ RowSum* sums() const
    {
        return sharedArray<RowSum>(job_.sumsOffset());
    }

    /// Leaves the sums of `rows` source rows in shared memory. It starts and ends with a barrier.
    __device__ __forceinline__ void sumRows(int cols, int top, int rows) const
    {
        // Neighbouring lanes take a few rows of a few elements, which spreads them over the banks.
        constexpr int kRowsTogether = 4;
        const AreaTaps* columns = sharedArray<AreaTaps>();
        const int elements = cols * resize_.channels;
        const int pixelBytes = resize_.channels * sizeof(T);
        __syncthreads();
        const int end = columns[cols - 1].last() + 1;
        const SmallDivisor byElements(elements);
        const SmallDivisor byChannels(resize_.channels);
#pragma unroll 1
        for (int left = columns[0].first; left < end; left += tile_.stagedCols) {
            const Window window{left, top, min(tile_.stagedCols, end - left), rows};
            const StagedWindow staged(window, pixelBytes, job_.stagingOffset(), tile_.stagingStep,
                                      StagedWindow::skewFor(resize_.src));
            staged.copyFrom(resize_.src, Replicate());
#pragma unroll 1
            for (int slot = threadX() / kRowsTogether;;
                 slot += AreaTile::kThreads / kRowsTogether) {
                const int row =
                    byElements.quotient(slot) * kRowsTogether + threadX() % kRowsTogether;
                if (row >= rows)
                    break;
                const int element = byElements.remainder(slot);
                RowSum& sum = sums()[row * elements + element];
                sum = addTaps(left == columns[0].first ? 0 : sum,
                              columns[byChannels.quotient(element)], window,
                              staged.offsetOf(byChannels.remainder(element) * sizeof(T), top + row),
                              pixelBytes);
            }
            __syncthreads();
        }
    }

    /// Adds the taps that are in the window. Pixel x of their row is at `row + x * pixelBytes`.
    __device__ __forceinline__ RowSum addTaps(RowSum sum, const AreaTaps taps, const Window& window,
                                              int row, int pixelBytes) const
    {
        const auto add = [&](int x, float weight) {
            sum = interpolation_.add(sum, *sharedArray<T>(row + x * pixelBytes), weight);
        };
        if (within(taps.first - window.left, window.cols))
            add(taps.first, taps.head);
#pragma unroll 4
        for (int x = max(taps.first + 1, window.left);
             x < min(taps.last(), window.left + window.cols); ++x)
            add(x, taps.body);
        if (taps.count > 1 && within(taps.last() - window.left, window.cols))
            add(taps.last(), taps.tail);
        return sum;
    }

    const AreaJob& job_;
    const ResizeJob& resize_;
    const AreaTile& tile_;
    Interpolation interpolation_;
};

} // namespace cv::warpcv::device

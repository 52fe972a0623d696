// SPDX-License-Identifier: Apache-2.0
// The skeleton of an axis-aligned, two-tap resize.
//
// A block first works out the taps of its tile's columns and rows, once each: they need doubles,
// which most GPUs have few of. Each thread then walks down its run of columns. It keeps the two
// source rows that it last blended across, so an enlargement reads and blends each of them once.
//
// A Sampler provides:
//   Column, column(), row()   the form in which it wants the taps
//   Reader<Wide>              fetch() a column's taps from a row, blendAcross(), blendDown()
//   allowsWideReads()         if kHasWideReader; a tile reads wide only if all its columns can
#pragma once

#include "device/dependent_launch.cuh"
#include "device/memory.cuh"
#include "device/resample_args.hpp"
#include "device/taps.cuh"
#include "device/tensor_writer.cuh"

namespace cv::warpcv::device {

template <class Sampler, int OutputDepth>
class ResampleTile {
    static constexpr int kChannels = Sampler::kChannels;
    static constexpr int kRun = resampleRunLength(kChannels);
    static constexpr int kPaddingRow = -1;

    using Column = typename Sampler::Column;
    using Writer = TensorWriter<OutputDepth, kChannels, kRun>;

public:
    static int widthOf(const TileShape& tile) { return tile.blockWidth * kRun; }
    static int heightOf(const TileShape& tile) { return tile.blockHeight * tile.rowsPerThread; }
    static size_t sharedBytes(const TileShape& tile)
    {
        return heightOf(tile) * sizeof(Taps) + widthOf(tile) * sizeof(Column);
    }

    __device__ ResampleTile(const ResampleJob& job, const ResampleSource& source)
        : job_(job), source_(source), width_(job.tile.blockWidth * kRun),
          height_(job.tile.blockHeight * job.tile.rowsPerThread),
          left_(static_cast<int>(blockIdx.x) * width_),
          top_(static_cast<int>(blockIdx.y) * height_),
          rows_(reinterpret_cast<Taps*>(dynamicSharedMemory)),
          columns_(reinterpret_cast<Column*>(rows_ + height_))
    {
    }

    __device__ void run(unsigned image) const
    {
        const bool wide = __syncthreads_and(tabulateTaps()) != 0;
        if constexpr (Sampler::kHasWideReader) {
            if (wide)
                return walkDown<true>(image);
        }
        walkDown<false>(image);
    }

private:
    __device__ static bool within(int position, int length)
    {
        return static_cast<unsigned>(position) < static_cast<unsigned>(length);
    }

    /// Returns whether the columns that this thread filled in allow wide reads.
    __device__ bool tabulateTaps() const
    {
        const int threads = job_.tile.blockWidth * job_.tile.blockHeight;
        const int thread = static_cast<int>(threadIdx.y * blockDim.x + threadIdx.x);
        const bool nearest = job_.format.nearest;
        bool wide = true;
#pragma unroll 1
        for (int i = thread; i < width_; i += threads) {
            // Columns outside the picture read its edge, which saves the walk a branch.
            const int x = min(max(left_ + i - source_.left, 0), source_.width - 1);
            const Column column =
                Sampler::column(source_, columnTaps(x, source_.scaleX, source_.cols, nearest));
            columns_[i] = column;
            if constexpr (Sampler::kHasWideReader)
                wide = wide && Sampler::allowsWideReads(source_, column);
        }
        // Rows are dealt from the last thread, which usually has no column to do.
#pragma unroll 1
        for (int i = threads - 1 - thread; i < height_; i += threads) {
            const int y = top_ + i - source_.top;
            rows_[i] = within(y, source_.height)
                           ? Sampler::row(rowTaps(y, source_.scaleY, source_.rows, nearest))
                           : loneTap(kPaddingRow);
        }
        return wide;
    }

    template <bool Wide>
    __device__ void walkDown(unsigned image) const
    {
        using Reader = typename Sampler::template Reader<Wide>;
        const TensorArgs& output = job_.output;

        // Without wide stores, neighbouring threads take neighbouring pixels so that they coalesce.
        const int spacing = output.aligned ? 1 : job_.tile.blockWidth;
        const int firstColumn = static_cast<int>(threadIdx.x) * (output.aligned ? kRun : 1);
        const int firstRow = static_cast<int>(threadIdx.y) * job_.tile.rowsPerThread;
        const int rowCount = min(job_.tile.rowsPerThread, output.height - top_ - firstRow);
        if (left_ + firstColumn >= output.width || rowCount <= 0)
            return;

        Reader readers[kRun];
        bool inPicture[kRun];
#pragma unroll
        for (int i = 0; i < kRun; ++i) {
            const int column = firstColumn + i * spacing;
            readers[i] = Reader(source_, job_.format, columns_[column]);
            inPicture[i] = within(left_ + column - source_.left, source_.width);
        }
        Writer writer(output, image, left_ + firstColumn, top_ + firstRow, spacing);
        HeldRows held;

        waitForPreviousKernel();

        const Taps* taps = rows_ + firstRow;
#pragma unroll 1
        for (int remaining = rowCount; remaining > 0; --remaining) {
            const Taps row = *taps++;
            const bool padding = row.first == kPaddingRow;
            if (!padding)
                held.moveTo(row, readers);
            typename Writer::Run run;
#pragma unroll
            for (int i = 0; i < kRun; ++i) {
                const auto pixel =
                    writer.normalise(readers[i].blendDown(held.top[i], held.bottom[i], row));
                run[i] = inPicture[i] && !padding ? pixel : writer.border();
            }
            writer.writeRow(run);
        }
    }

    /// Two source rows under the run, blended across.
    struct HeldRows {
        int topIndex = kPaddingRow;
        int bottomIndex = kPaddingRow;
        Pixel<kChannels> top[kRun] = {};
        Pixel<kChannels> bottom[kRun] = {};

        template <class Reader>
        __device__ void moveTo(const Taps& row, const Reader (&readers)[kRun])
        {
            if (row.first == topIndex && row.second == bottomIndex)
                return;
            // All the loads are issued before the first is used.
            typename Reader::Fetched lower[kRun];
#pragma unroll
            for (int i = 0; i < kRun; ++i)
                lower[i] = readers[i].fetch(row.second);
            if (row.first == bottomIndex) {
#pragma unroll
                for (int i = 0; i < kRun; ++i)
                    top[i] = bottom[i];
            } else {
                typename Reader::Fetched upper[kRun];
#pragma unroll
                for (int i = 0; i < kRun; ++i)
                    upper[i] = readers[i].fetch(row.first);
#pragma unroll
                for (int i = 0; i < kRun; ++i)
                    top[i] = readers[i].blendAcross(upper[i]);
            }
#pragma unroll
            for (int i = 0; i < kRun; ++i)
                bottom[i] = readers[i].blendAcross(lower[i]);
            topIndex = row.first;
            bottomIndex = row.second;
        }
    };

    const ResampleJob& job_;
    const ResampleSource& source_;
    int width_, height_;
    int left_, top_;
    Taps* rows_;
    Column* columns_;
};

} // namespace cv::warpcv::device

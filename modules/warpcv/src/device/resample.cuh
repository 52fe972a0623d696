// SPDX-License-Identifier: Apache-2.0
// The skeleton of an axis-aligned, two-tap resize.
//
// A block first works out the taps of its tile's columns and rows, once each: they need doubles,
// which most GPUs have few of. Each thread then walks down its run of columns. There are two walks:
//
//   Direct  reads the image for each output row. It uses few registers, so many loads are in
//           flight, which is what shrinking needs.
//   Staged  copies the tile's source to shared memory first, and blends each source row across
//           only once. That is what enlarging needs, and it does not mind a ROI's alignment.
//
// A Sampler provides:
//   Column, column(), row()   the form in which it wants the taps
//   Reader<Wide, Rows>        fetch() a column's taps from a row, blendAcross(), blendDown()
//   normalise()               from the form in which it blends values
//   allowsWideReads()         if kHasWideReader; a direct tile reads wide if all its columns can
//   kLean                     whether it needs few registers
#pragma once

#include "device/borders.cuh"
#include "device/dependent_launch.cuh"
#include "device/resample_args.hpp"
#include "device/row_pair.cuh"
#include "device/source_rows.cuh"
#include "device/taps.cuh"
#include "device/tensor_writer.cuh"
#include "device/threads.cuh"

namespace cv::warpcv::device {

template <class Sampler, int OutputDepth, bool Staged, class Step>
class ResampleTile {
    static constexpr int kChannels = Sampler::kChannels;
    static constexpr int kRun = resampleRunLength(kChannels, Staged);

    using Column = typename Sampler::Column;
    using Writer = TensorWriter<OutputDepth, kChannels, kRun>;

    static_assert(sizeof(Column) == kTapBytes && sizeof(Taps) == kTapBytes);

public:
    using Source = typename Sampler::Source;

    /// Sets the register budget: the most blocks an SM can hold without the kernel spilling.
    static constexpr int minBlocks()
    {
        const bool lean = Sampler::kLean;
        // A user's step may need any number of registers.
        if (!std::is_same_v<Step, NoStep>)
            return 1;
        if (Staged)
            return lean && OutputDepth != kAnyDepth ? 3 : 2;
        return residentBlocks((lean ? 6 : 4) - (OutputDepth == kAnyDepth ? 1 : 0),
                              kMaxResampleThreads);
    }

    __device__ ResampleTile(const ResampleJob& job, const Source& source, const Step& step)
        : job_(job), source_(source), step_(step),
          left_(static_cast<int>(blockIdx.x) * job.tile.width),
          top_(static_cast<int>(blockIdx.y) * job.tile.height),
          columns_(reinterpret_cast<Column*>(sharedBytes())),
          rows_(reinterpret_cast<Taps*>(columns_ + job.tile.width))
    {
    }

    __device__ void run(unsigned image) const
    {
        const bool wide = __syncthreads_and(tabulateTaps()) != 0;
        if constexpr (Staged) {
            const StagedRows staged = stage();
            walkDown<Sampler::kHasWideReader>(staged, image);
        } else {
            const ImageRows<typename Sampler::Step> direct(source_.step);
            if constexpr (Sampler::kHasWideReader) {
                if (wide)
                    return walkDown<true>(direct, image);
            }
            walkDown<false>(direct, image);
        }
    }

private:
    /// Without wide stores a run is spread out, so that neighbouring threads' stores coalesce.
    __device__ int spacing() const { return job_.tile.wideStores ? 1 : blockWidth(); }

    /// The output column of pixel i of this thread's run.
    __device__ int outputColumn(int i) const
    {
        return left_ + threadX() * (job_.tile.wideStores ? kRun : 1) + i * spacing();
    }

    __device__ Column& tabulated(int i) const { return columns_[i * blockWidth() + threadX()]; }

    /// Padding gets the taps of the picture's edge, and a row of it a negative weight. Returns
    /// whether the columns that this thread filled in allow wide reads.
    __device__ bool tabulateTaps() const
    {
        const SourceFormat& format = job_.format;
        bool wide = true;
#pragma unroll 1
        for (int i = threadY(); i < kRun; i += blockHeight()) {
            const int x = Replicate()(outputColumn(i) - source_.left, source_.width);
            const Column column = Sampler::column(
                source_, format, columnTaps(x, source_.scaleX, source_.cols, format.nearest));
            tabulated(i) = column;
            if constexpr (Sampler::kHasWideReader && !Staged)
                wide &= Sampler::allowsWideReads(source_, column);
        }
        // Rows are dealt from the last thread, which often has no column to do.
#pragma unroll 1
        for (int i = blockThreads() - 1 - threadInBlock(); i < job_.tile.height;
             i += blockThreads()) {
            const int y = top_ + i - source_.top;
            Taps row = Sampler::row(rowTaps(Replicate()(y, source_.height), source_.scaleY,
                                            source_.rows, format.nearest));
            row = Staged ? evenRowFirst(row) : row;
            row.firstWeight = within(y, source_.height) ? row.firstWeight : -1.F;
            rows_[i] = row;
        }
        return wide;
    }

    __device__ Pixel<kChannels> normalise(Pixel<kChannels> pixel) const
    {
#pragma unroll
        for (int c = 0; c < kChannels; ++c)
            pixel.channel[c] =
                Sampler::normalise(pixel.channel[c], job_.output.mean[c], job_.output.scale[c]);
        return pixel;
    }

    __device__ StagedRows stage() const
    {
        const TileShape& tile = job_.tile;
        const int pixelBytes = job_.format.pixelBytes;
        const uint8_t* rowEnd = source_.data + source_.cols * pixelBytes;
        const uint8_t* end = columns_[tile.width - 1].first + 2 * pixelBytes;
        const Taps& upper = rows_[0];
        const Taps& lower = rows_[tile.height - 1];
        const StagedRows staged({columns_[0].first, end < rowEnd ? end : rowEnd,
                                 min(upper.first, upper.second), max(lower.first, lower.second)},
                                (tile.width + tile.height) * kTapBytes, tile.stagingStep);
        const bool onlyPadding =
            top_ + tile.height <= source_.top || top_ >= source_.top + source_.height ||
            left_ + tile.width <= source_.left || left_ >= source_.left + source_.width;
        waitForPreviousKernel();
        if (!onlyPadding)
            staged.copyFrom(source_.data, rowEnd, source_.step);
        __syncthreads();
        return staged;
    }

    template <bool Wide, class Rows>
    __device__ void walkDown(const Rows& sourceRows, unsigned image) const
    {
        using Reader = typename Sampler::template Reader<Wide, Rows>;
        const int firstRow = threadY() * job_.tile.rowsPerThread;
        const int rowCount = min(job_.tile.rowsPerThread, job_.output.height - top_ - firstRow);
        if (outputColumn(0) >= job_.output.width || rowCount <= 0)
            return;

        RowPair<Reader, Rows, kChannels, kRun> pair(sourceRows);
        unsigned padding = 0; // A bit for each pixel of the run.
#pragma unroll
        for (int i = 0; i < kRun; ++i) {
            pair.setColumn(i, Reader(sourceRows, source_, job_.format, tabulated(i)));
            padding |= within(outputColumn(i) - source_.left, source_.width) ? 0 : 1U << i;
        }
        padding = pinned(padding);
        Writer writer(job_, image, outputColumn(0), top_ + firstRow, spacing());
        if constexpr (!Staged)
            waitForPreviousKernel();

        constexpr unsigned kAllPadding = (1U << kRun) - 1;
        const Taps* taps = rows_ + firstRow;
#pragma unroll 1
        for (int remaining = rowCount; remaining > 0; --remaining) {
            const Taps row = *taps++;
            const unsigned paddingHere = row.firstWeight < 0.F ? kAllPadding : padding;
            typename Writer::Run run;
            if (paddingHere != kAllPadding) {
                pair.moveTo(row);
#pragma unroll
                for (int i = 0; i < kRun; ++i)
                    run[i] = normalise(pair.blendDown(i, row));
            }
            if (paddingHere != 0) {
#pragma unroll
                for (int i = 0; i < kRun; ++i) {
                    if ((paddingHere >> i & 1) != 0)
                        run[i] = writer.border();
                }
            }
#pragma unroll
            for (Pixel<kChannels>& pixel : run)
                step_(job_.output, pixel);
            writer.writeRow(run);
        }
    }

    const ResampleJob& job_;
    const Source& source_;
    const Step& step_;
    int left_, top_;
    Column* columns_;
    Taps* rows_;
};

} // namespace cv::warpcv::device

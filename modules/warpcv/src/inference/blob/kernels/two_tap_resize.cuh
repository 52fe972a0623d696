// SPDX-License-Identifier: Apache-2.0
// The skeleton of an axis-aligned, two-tap resize.
//
// A block first computes the taps of its tile's columns and rows, once each, because they need
// double precision, which is slow on most GPUs. Each thread then loops down the rows of its run of
// columns. There are two variants:
//
//   Direct  reads the image for each output row. It uses few registers, so many loads are in
//           flight, which is what shrinking needs.
//   Staged  copies the tile's source to shared memory first, and runs the horizontal pass only
//           once per source row. That suits enlarging, and works at any alignment of a ROI.
//
// A Sampler provides:
//   Column, column(), row()   the form in which it wants the taps
//   Reader<WordLoads, Rows>   fetch() a column's taps from a row, blendAcross(), blendDown()
//   normalise()               applies the mean and scale to a blended value
//   allowsWordLoads()         if kHasWordLoads; a direct tile uses them if all its columns can
//   kFewRegisters             whether it needs few registers, which allows a higher occupancy
//   RowStepType               the integer type that holds the source's step
#pragma once

#include "device/core/borders.cuh"
#include "device/core/dependent_launch.cuh"
#include "device/core/threads.cuh"
#include "device/sampling/taps.cuh"
#include "inference/blob/kernels/resample_args.hpp"
#include "inference/blob/kernels/row_pair.cuh"
#include "inference/blob/kernels/source_rows.cuh"
#include "inference/blob/kernels/tensor_writer.cuh"

namespace cv::warpcv::device {

template <class Sampler, int OutputDepth, bool Staged, class LastStepOp>
class ResampleTile {
    static constexpr int kChannels = Sampler::kChannels;
    static constexpr int kRun = resampleRunLength(kChannels, Staged);

    using Column = typename Sampler::Column;
    using Writer = TensorWriter<OutputDepth, kChannels, kRun>;

    static_assert(sizeof(Column) == kTapBytes && sizeof(Taps) == kTapBytes);

public:
    using Source = typename Sampler::Source;

    /// Sets the register budget: the maximum number of blocks per SM at which nothing spills.
    static constexpr int minBlocks()
    {
        const bool fewRegisters = Sampler::kFewRegisters;
        // A user's last step may need any number of registers.
        if (!std::is_same_v<LastStepOp, NoLastStep>)
            return 1;
        if (Staged)
            return fewRegisters && OutputDepth != kAnyDepth ? 3 : 2;
        return residentBlocks((fewRegisters ? 6 : 4) - (OutputDepth == kAnyDepth ? 1 : 0),
                              kMaxResampleThreads);
    }

    __device__ ResampleTile(const ResampleJob& job, const Source& source,
                            const LastStepOp& lastStep)
        : job_(job), source_(source), lastStep_(lastStep),
          left_(static_cast<int>(blockIdx.x) * job.tile.width),
          top_(static_cast<int>(blockIdx.y) * job.tile.height),
          columns_(reinterpret_cast<Column*>(sharedBytes())),
          rows_(reinterpret_cast<Taps*>(columns_ + job.tile.width))
    {
    }

    __device__ void run(unsigned image) const
    {
        const bool wordLoads = __syncthreads_and(tabulateTaps()) != 0;
        if constexpr (Staged) {
            const StagedRows staged = stage();
            resizeRows<Sampler::kHasWordLoads>(staged, image);
        } else {
            const ImageRows<typename Sampler::RowStepType> direct(source_.step);
            if constexpr (Sampler::kHasWordLoads) {
                if (wordLoads)
                    return resizeRows<true>(direct, image);
            }
            resizeRows<false>(direct, image);
        }
    }

private:
    /// Without vectorised stores a run is strided, so that neighbouring threads' stores coalesce.
    __device__ int spacing() const { return job_.tile.vectorisedStores ? 1 : blockWidth(); }

    /// The output column of pixel i of this thread's run.
    __device__ int outputColumn(int i) const
    {
        return left_ + threadX() * (job_.tile.vectorisedStores ? kRun : 1) + i * spacing();
    }

    __device__ Column& tabulated(int i) const { return columns_[i * blockWidth() + threadX()]; }

    /// Fills the tables of taps. Padding gets the taps of the picture's edge, and a padding row is
    /// marked by a negative weight. Returns whether this thread's columns allow 32-bit loads.
    __device__ bool tabulateTaps() const
    {
        const SourceFormat& format = job_.format;
        bool wordLoads = true;
#pragma unroll 1
        for (int i = threadY(); i < kRun; i += blockHeight()) {
            const int x = Replicate()(outputColumn(i) - source_.left, source_.width);
            const Column column = Sampler::column(
                source_, format, columnTaps(x, source_.scaleX, source_.cols, format.nearest));
            tabulated(i) = column;
            if constexpr (Sampler::kHasWordLoads && !Staged)
                wordLoads &= Sampler::allowsWordLoads(source_, column);
        }
        // Rows are assigned from the last thread backwards, since those often have no column to do.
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
        return wordLoads;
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

    template <bool WordLoads, class Rows>
    __device__ void resizeRows(const Rows& sourceRows, unsigned image) const
    {
        using Reader = typename Sampler::template Reader<WordLoads, Rows>;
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
                lastStep_(job_.output, pixel);
            writer.writeRow(run);
        }
    }

    const ResampleJob& job_;
    const Source& source_;
    const LastStepOp& lastStep_;
    int left_, top_;
    Column* columns_;
    Taps* rows_;
};

} // namespace cv::warpcv::device

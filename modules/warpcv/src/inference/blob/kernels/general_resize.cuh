// SPDX-License-Identifier: Apache-2.0
// The general resize: it takes a box of an image in any format, with any interpolation and scale.
//
// A block goes down its tile in strips of output rows. The first pass fills a band of source rows
// in shared memory, and the second adds those up. A strip is usually as tall as one band can serve.
// If the windows are too tall for that, each thread takes one pixel of the strip, and keeps its
// sums while the bands pass.
#pragma once

#include "device/core/dependent_launch.cuh"
#include "inference/blob/kernels/general_first_pass.cuh"

namespace cv::warpcv::device {

/// The rows of a band that one output row adds up.
struct alignas(8) BandTaps {
    int firstPacket; ///< The index of the first sum to add, in column 0.
    int count;
};

struct GeneralTables {
    GeneralPlan plan;
    /// The windows of the tile's columns, followed by those of its rows.
    ResizeTaps windows[kMaxGeneralTileWidth + kMaxGeneralTileHeight];
    BandTaps rowTaps[kWarpLanes];
    uint32_t rowWeights[kMaxRowWeights];
    Packet unfinished[kGeneralThreads]; ///< Each thread's sums, between the bands of a strip.
};

template <class LastStepOp>
class GeneralResize {
public:
    /// The tables must be in shared memory, with the plan already set.
    __device__ GeneralResize(const ResampleJob& job, const PlanarSource& source,
                             const Outside& outside, const LastStepOp& lastStep,
                             GeneralTables& tables)
        : job_(job), lastStep_(lastStep), tables_(tables), plan_(tables.plan),
          reader_(job, source, outside, tables.plan)
    {
    }

    __device__ void run() const
    {
        tabulateWindows();
        __syncthreads();
        waitForPreviousKernel();
        if (plan_.hasPadding())
            writePadding();
        if (plan_.down.count == 0)
            return;
#pragma unroll 1
        for (int left = 0; left < plan_.across.count; left += plan_.bandColumns()) {
            const FirstPass firstPass(reader_, plan_, job_.output.channels, tables_.windows, left);
            firstPass.tabulate();
#pragma unroll 1
            for (int top = 0; top < plan_.down.count;) {
                const Strip strip = stripAt(left, top);
                resize(firstPass, strip);
                top += strip.rows;
            }
        }
    }

private:
    struct Strip {
        int left, top, rows; ///< In the tile's output columns and rows.
        PixelSpan taps;
    };

    __device__ const ResizeTaps& rowWindow(int y) const
    {
        return tables_.windows[plan_.across.count + y];
    }

    /// Where an output row's taps start, among the source rows that pass through the bands.
    __device__ int firstTap(int y) const
    {
        return plan_.listsRows ? y << plan_.rowWeightBits : rowWindow(y).first();
    }

    __device__ void tabulateWindows() const
    {
        const int i = threadX();
        const bool isColumn = i < plan_.across.count;
        const TileAxis& axis = isColumn ? plan_.across : plan_.down;
        const int output = isColumn ? i : i - plan_.across.count;
        if (output < axis.count)
            tables_.windows[i].set(axis.taps, axis.firstOutput + output, isColumn);
    }

    __device__ void writePadding() const
    {
        const int x = plan_.left + threadX() % kWarpLanes;
#pragma unroll 1
        for (int y = plan_.top + threadX() / kWarpLanes; y < plan_.top + plan_.height;
             y += kGeneralWarps) {
            if (x < plan_.left + plan_.width && plan_.isPadding(x, y))
                writePixel(job_.output, lastStep_, pixelAddress(job_.output, blockIdx.z, x, y),
                           Pixel<kMaxChannels>{}, true);
        }
    }

    /// Each lane tries one of the next 32 rows as the strip's last.
    __device__ Strip stripAt(int left, int top) const
    {
        const bool wide = hasWideWindows(plan_.down.taps.method);
        const int most = min(plan_.down.count - top, plan_.maxStripRows);
        const int y = top + min(threadX() % kWarpLanes, most - 1);
        const int first = firstTap(y);
        // A short window is taken at its greatest length, so that `end` never decreases.
        const int end = first + (wide ? rowWindow(y).count() : 1 << plan_.rowWeightBits);
        const int begin = __shfl_sync(UINT32_MAX, first, 0);
        const auto fits = static_cast<int>(end - begin <= plan_.bandRows);
        const int inOneBand = min(__popc(__ballot_sync(UINT32_MAX, fits)), most);
        // Short strips would repeat much of the first pass, where their windows overlap.
        const int withOnePixelEach = min(kGeneralThreads >> plan_.columnBits, most);
        const int rows = wide && 2 * inOneBand <= withOnePixelEach ? withOnePixelEach : inOneBand;
        return {left, top, rows, {begin, __shfl_sync(UINT32_MAX, end, rows - 1)}};
    }

    __device__ void resize(const FirstPass& firstPass, const Strip& strip) const
    {
        const int end = strip.taps.end;
#pragma unroll 1
        for (int top = strip.taps.first; top < end; top += min(plan_.bandRows, end - top)) {
            const PixelSpan band{top, top + min(plan_.bandRows, end - top)};
            __syncthreads();
            firstPass.run(band.end - band.first, [&](int row) {
                const int tap = band.first + row;
                const int bits = plan_.rowWeightBits;
                return plan_.listsRows ? rowWindow(tap >> bits).first() + (tap & ((1 << bits) - 1))
                                       : tap;
            });
            tabulateRows(strip, band);
            __syncthreads();
            secondPass(strip, band.first == firstTap(strip.top), band.end == end);
        }
    }

    /// For cubic interpolation the CPU adds the rows from last to first.
    __device__ bool addsUpwards() const
    {
        return plan_.down.taps.method == ResizeMethod::Cubic;
    }

    /// Lists each output row's taps inside the band, in the order in which they are added.
    __device__ void tabulateRows(const Strip& strip, PixelSpan band) const
    {
        const int bits = plan_.rowWeightBits;
        // The last threads go first, since they are the ones that a short band leaves idle.
#pragma unroll 1
        for (int i = kGeneralThreads - 1 - threadX(); i < strip.rows << bits;
             i += kGeneralThreads) {
            const int y = strip.top + (i >> bits);
            const int index = i & ((1 << bits) - 1);
            const int start = firstTap(y);
            const int first = max(start, band.first);
            const int count = min(start + rowWindow(y).count(), band.end) - first;
            const int tap = first + (addsUpwards() ? count - 1 - index : index);
            if (index == 0)
                tables_.rowTaps[i >> bits] = {
                    count > 0 ? (tap - band.first) << plan_.columnBits : 0, count};
            if (index < count)
                tables_.rowWeights[i] = rowWindow(y).weight(plan_.down.taps, tap - start);
        }
    }

    __device__ void secondPass(const Strip& strip, bool isFirstBand, bool isLastBand) const
    {
        const int column = threadX() & (plan_.bandColumns() - 1);
        const int x = strip.left + column;
        if (x >= plan_.across.count)
            return;
        const TensorArgs& output = job_.output;
        const int firstRow = threadX() >> plan_.columnBits;
        const int rowsAtOnce = kGeneralThreads >> plan_.columnBits;
        const int across = plan_.across.firstInBlob + x;
        const int down = plan_.down.firstInBlob + strip.top + firstRow;
        const bool transposed = plan_.transposed;
        uint8_t* address = pixelAddress(output, blockIdx.z, transposed ? down : across,
                                        transposed ? across : down);
        const size_t advance =
            pinned(rowsAtOnce * (transposed ? output.pixelStep : output.rowStep));
        const Packet* sumsOfColumn = FirstPass::band() + column;
        const int stride = pinned(addsUpwards() ? -plan_.bandColumns() : plan_.bandColumns());
#pragma unroll 1
        for (int row = firstRow; row < strip.rows; row += rowsAtOnce, address += advance) {
            const BandTaps taps = tables_.rowTaps[row];
            PixelSums sums(isFirstBand ? Packet{} : tables_.unfinished[threadX()]);
            sums.add(plan_.arithmetic, sumsOfColumn + taps.firstPacket, stride,
                     tables_.rowWeights + (row << plan_.rowWeightBits), taps.count);
            if (!isLastBand) {
                tables_.unfinished[threadX()] = sums.soFar();
                return;
            }
            writePixel(output, lastStep_, address,
                       sums.finish(job_, plan_, tables_.windows[x], rowWindow(strip.top + row)),
                       false);
        }
    }

    const ResampleJob& job_;
    const LastStepOp& lastStep_;
    GeneralTables& tables_;
    const GeneralPlan& plan_;
    PacketReader reader_;
};

} // namespace cv::warpcv::device

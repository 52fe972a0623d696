// SPDX-License-Identifier: Apache-2.0
// Pillow's antialiased resize of an 8-bit image, bit-exact. The horizontal and vertical passes run
// in one kernel, with the intermediate result in shared memory.
//
// A block stages its tile's source in bands of 32 rows. In the horizontal pass a warp computes one
// output column, with a lane for each row. The lanes thus share their weights, and there are no
// bank conflicts because the rows are an odd number of words apart. The results are stored as
// vertical quads (see quads.cuh), so that the vertical pass can use the same dot products.
#pragma once

#include "device/core/dependent_launch.cuh"
#include "inference/blob/kernels/general_tile.cuh"
#include "inference/blob/kernels/quad_stager.cuh"
#include "inference/blob/kernels/quad_sums.cuh"

namespace cv::warpcv::device {

template <class SourceType, int Channels, class LastStepOp>
class AntialiasTile {
    using Stager = QuadStager<SourceType, Channels>;

public:
    using Source = SourceType;

    static constexpr int minBlocks()
    {
        return std::is_same_v<LastStepOp, NoLastStep> ? kAntialiasBlocksPerProcessor : 1;
    }

    __device__ AntialiasTile(const ResampleJob& job, const Source& source,
                             const LastStepOp& lastStep)
        : job_(job), tile_(job.tile), source_(source), lastStep_(lastStep),
          corner_(job.output, tile_.width, tile_.height),
          width_(min(tile_.width, job.output.width - corner_.x)),
          height_(min(tile_.height, job.output.height - corner_.y))
    {
    }

    __device__ void run(unsigned image) const
    {
        const bool onlyPadding =
            corner_.y + height_ <= source_.top || corner_.y >= source_.top + source_.height ||
            corner_.x + width_ <= source_.left || corner_.x >= source_.left + source_.width;
        if (onlyPadding)
            waitForPreviousKernel();
        else
            horizontalPass();
        verticalPass(image, onlyPadding);
    }

private:
    // Shared memory holds the following arrays, in this order.

    __device__ PillowWindow* columns() const
    {
        return reinterpret_cast<PillowWindow*>(sharedBytes());
    }

    __device__ PillowWindow* rows() const { return columns() + tile_.width; }

    __device__ QuadWeights* columnWeights(int x) const
    {
        return sharedArray<QuadWeights>(tile_.weightsOffset) + x * tile_.columnQuads;
    }

    __device__ QuadWeights* rowWeights(int y) const
    {
        return columnWeights(tile_.width) + y * tile_.rowQuads;
    }

    __device__ uint8_t* intermediateColumn(int x) const
    {
        return sharedBytes() + tile_.columnsOffset + x * tile_.columnStep;
    }

    __device__ uint8_t* band() const { return sharedBytes() + tile_.bandOffset; }

    __device__ PillowAxis axisOf(bool isColumn) const
    {
        return {isColumn ? source_.cols : source_.rows, isColumn ? source_.width : source_.height,
                job_.interpolation == Interpolation::PillowCubic, true};
    }

    /// The source row at the top of the intermediate columns.
    __device__ int firstRow() const { return Stager::firstRowFor(rows()[0].span.first); }

    /// Padding columns and rows get the window of the picture's nearest edge.
    __device__ void tabulateWindows() const
    {
        const int i = threadX();
        const bool isColumn = i < tile_.width;
        const PillowAxis axis = axisOf(isColumn);
        const int output =
            isColumn ? corner_.x + i - source_.left : corner_.y + i - tile_.width - source_.top;
        if (i < tile_.width + height_)
            columns()[i].span = columns()[i].weights.set(axis, Replicate()(output, axis.outputs));
    }

    __device__ void tabulateWeights(int left, int top) const
    {
        const int forColumns = tile_.width * tile_.columnQuads;
#pragma unroll 1
        for (int i = threadX(); i < forColumns + height_ * tile_.rowQuads;
             i += kMaxResampleThreads) {
            const bool isColumn = i < forColumns;
            const int quads = isColumn ? tile_.columnQuads : tile_.rowQuads;
            const int entry = isColumn ? i : i - forColumns;
            const PillowWindow& window = (isColumn ? columns() : rows())[entry / quads];
            const int offsetInQuad = (window.span.first - (isColumn ? left : top)) % kQuad;
            columnWeights(0)[i] = quadWeights(
                window, axisOf(isColumn), window.span.first - offsetInQuad + entry % quads * kQuad);
        }
    }

    /// Computes one output of either pass. `line` holds the quads from pixel `origin` on.
    __device__ static Array<int, Channels> weightedSum(const uint8_t* line, int origin,
                                                       const PillowWindow& window,
                                                       const QuadWeights* weights)
    {
        const int first = (window.span.first - origin) >> 2;
        const int last = (window.span.end - 1 - origin) >> 2;
        return sumQuads<Channels>(reinterpret_cast<const uint32_t*>(line) + first * Channels,
                                  weights, last - first + 1);
    }

    __device__ void horizontalPass() const
    {
        tabulateWindows();
        __syncthreads();
        const int top = firstRow();
        const int bottom = rows()[height_ - 1].span.end;
        Stager stager(job_, source_, columns()[0].span.first, columns()[width_ - 1].span.end,
                      band());
        tabulateWeights(stager.origin(), top);
        waitForPreviousKernel();
        stager.prefetch(top, bottom);
#pragma unroll 1
        for (int y = top; y < bottom; y += kWarpLanes) {
            stager.stage(y, bottom);
            __syncthreads();
            stager.prefetch(y + kWarpLanes, bottom);
            sumBand(stager.origin(), (y - top) * Channels);
            __syncthreads();
        }
    }

    /// Runs the horizontal pass on a band whose quads start at column `origin`. Its results go
    /// `offset` bytes into the intermediate columns.
    __device__ void sumBand(int origin, int offset) const
    {
        const int lane = threadX() % kWarpLanes;
        const uint8_t* line = band() + lane * tile_.stagingStep;
        offset += lane / kQuad * kQuad * Channels + lane % kQuad;
#pragma unroll 1
        for (int x = threadX() / kWarpLanes; x < width_; x += kMaxResampleThreads / kWarpLanes) {
            const Array<int, Channels> bytes =
                weightedSum(line, origin, columns()[x], columnWeights(x));
#pragma unroll
            for (int c = 0; c < Channels; ++c)
                intermediateColumn(x)[offset + c * kQuad] = static_cast<uint8_t>(bytes[c]);
        }
    }

    /// A thread keeps to one column, and goes down it.
    __device__ void verticalPass(unsigned image, bool onlyPadding) const
    {
        const TensorArgs& output = job_.output;
        const int x = threadX() % width_;
        const int rowsAtOnce = kMaxResampleThreads / width_;
        const int firstY = threadX() / width_;
        if (firstY >= rowsAtOnce)
            return;
        const bool inPadding = onlyPadding || !within(corner_.x + x - source_.left, source_.width);
        const int top = inPadding ? 0 : firstRow();
        const uint8_t* column = intermediateColumn(x);
        uint8_t* address = pixelAddress(output, image, corner_.x + x, corner_.y + firstY);
        const size_t advance = pinned(rowsAtOnce * output.rowStep);
#pragma unroll 1
        for (int y = firstY; y < height_; y += rowsAtOnce, address += advance) {
            const bool padding = inPadding || !within(corner_.y + y - source_.top, source_.height);
            Pixel<Channels> pixel{};
            if (!padding) {
                const Array<int, Channels> bytes =
                    weightedSum(column, top, rows()[y], rowWeights(y));
#pragma unroll
                for (int c = 0; c < Channels; ++c)
                    pixel.channel[c] = wholeToFloat(bytes[c]);
            }
            writePixel(output, lastStep_, address, pixel, padding);
        }
    }

    const ResampleJob& job_;
    const TileShape& tile_;
    const Source& source_;
    const LastStepOp& lastStep_;
    TileCorner corner_;
    int width_, height_; ///< The size of the part of the tile that lies inside the blob.
};

} // namespace cv::warpcv::device

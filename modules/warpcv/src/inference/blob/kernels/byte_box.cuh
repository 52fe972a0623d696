// SPDX-License-Identifier: Apache-2.0
// The common case of boxes: nearest or linear interpolation of 8-bit pixels. It gives the same
// values as general_resize.cuh in a single pass, so it needs less set-up and no more barriers.
#pragma once

#include "device/core/borders.cuh"
#include "device/core/dependent_launch.cuh"
#include "device/sampling/taps.cuh"
#include "inference/blob/kernels/general_args.hpp"
#include "inference/blob/kernels/general_tile.cuh"
#include "inference/blob/kernels/region_geometry.hpp"
#include "inference/blob/kernels/word_quads.cuh"

namespace cv::warpcv::device {

/// The taps of a column or a row.
struct alignas(16) BoxTaps {
    int first, second; ///< In the image, as borderIndex gives them.
    uint32_t firstWeight, secondWeight;

    __device__ bool isPadding() const { return firstWeight + secondWeight == 0; }
};

struct ByteBoxTables {
    Cut cut;
    /// The taps of the tile's columns, followed by those of its rows.
    BoxTaps taps[kGeneralThreads];
};

template <class LastStepOp>
class ByteBox {
    static constexpr int kRowsAtOnce = kByteBoxRowsPerRound / kGeneralWarps;

    using Reader = WordQuadReader<2, 2 * kRowsAtOnce>;

public:
    /// The tables must be in shared memory, with the cut already set.
    __device__ ByteBox(const ResampleJob& job, const PlanarSource& source, const Outside& outside,
                       const LastStepOp& lastStep, ByteBoxTables& tables)
        : job_(job), output_(job.output), source_(source), outside_(outside), lastStep_(lastStep),
          tables_(tables), corner_(output_, kWarpLanes, job.tile.height)
    {
    }

    __device__ void run() const
    {
        const int height = min(job_.tile.height, output_.height - corner_.y);
        if (threadX() < kWarpLanes + height)
            tables_.taps[threadX()] = tapsOf(threadX());
        __syncthreads();
        waitForPreviousKernel();
        const int x = corner_.x + threadX() % kWarpLanes;
        if (x >= output_.width)
            return;
        const BoxTaps column = tables_.taps[threadX() % kWarpLanes];
        const Reader reader(job_, source_);
        const bool inWords = column.first >= reader.margin() &&
                             column.second < source_.cols - reader.margin() &&
                             within(column.second - column.first, 2) && !column.isPadding();
        const int firstRow = threadX() / kWarpLanes * kRowsAtOnce;
        uint8_t* address = pixelAddress(output_, blockIdx.z, x, corner_.y + firstRow);
#pragma unroll 1
        for (int y = firstRow; y < height; y += kByteBoxRowsPerRound) {
            const BoxTaps upper = tables_.taps[kWarpLanes + y];
            const BoxTaps lower = tables_.taps[kWarpLanes + min(y + 1, height - 1)];
            if (inWords && (upper.first | upper.second | lower.first | lower.second) >= 0) {
                const int at = column.first;
                const Reader::Quads quads = reader.read(
                    {at, at, at, at}, {upper.first, upper.second, lower.first, lower.second},
                    column.second - at + 1);
                writePixel(output_, lastStep_, address, blend(quads[0], quads[1], column, upper),
                           false);
                if (y + 1 < height)
                    writePixel(output_, lastStep_, address + output_.rowStep,
                               blend(quads[2], quads[3], column, lower), false);
            } else {
#pragma unroll 1
                for (int j = 0; j < min(height - y, int{kRowsAtOnce}); ++j)
                    writeAnyPixel(address + j * output_.rowStep, column,
                                  tables_.taps[kWarpLanes + y + j]);
            }
            address += kByteBoxRowsPerRound * output_.rowStep;
        }
    }

private:
    __device__ BoxTaps tapsOf(int index) const
    {
        const Cut& cut = tables_.cut;
        const Placement& place = cut.place;
        const bool isColumn = index < kWarpLanes;
        const int output =
            isColumn ? corner_.x + index - place.left : corner_.y + index - kWarpLanes - place.top;
        if (!within(output, isColumn ? place.width : place.height))
            return {-1, -1, 0, 0};
        const bool nearest = job_.format.nearest;
        const Taps taps = isColumn ? columnTaps(output, place.scaleX, cut.size.width, nearest)
                                   : rowTaps(output, place.scaleY, cut.size.height, nearest);
        const auto locate = [&](int inBox) {
            return borderIndex(outside_.border, (isColumn ? cut.x : cut.y) + inBox,
                               isColumn ? source_.cols : source_.rows);
        };
        const int first = locate(taps.first);
        const int second = locate(taps.second);
        const uint32_t firstWeight = fixedPointWeight(taps.firstWeight);
        const uint32_t secondWeight = fixedPointWeight(taps.secondWeight);
        // A border can put both taps on one column, which is then read only once.
        if (isColumn && first == second)
            return {first, second, firstWeight + secondWeight, 0};
        return {first, second, firstWeight, secondWeight};
    }

    /// Blends the first two pixels of two quads, by the formula in byte_blend.cuh.
    __device__ static Pixel<kMaxChannels> blend(const PixelBits& top, const PixelBits& bottom,
                                                const BoxTaps& column, const BoxTaps& row)
    {
        const uint32_t pair = column.firstWeight | column.secondWeight << 16;
        Pixel<kMaxChannels> pixel;
#pragma unroll
        for (int c = 0; c < kMaxChannels; ++c) {
            pixel.channel[c] = wholeToFloat(
                blendRowSums(narrowRowSum(__dp2a_lo(pair, top[c], 0U)), row.firstWeight,
                             narrowRowSum(__dp2a_lo(pair, bottom[c], 0U)), row.secondWeight));
        }
        return pixel;
    }

    __device__ void writeAnyPixel(uint8_t* address, const BoxTaps& column, const BoxTaps& row) const
    {
        const bool padding = column.isPadding() || row.isPadding();
        PixelBits quads[2]{};
        const auto readWith = [&](const auto& read) {
            readGrid(read, outside_, {row.first, row.second}, {column.first, column.second},
                     [&](int j, int k, const Quartet<int>& pixel) {
#pragma unroll
                         for (int c = 0; c < kMaxChannels; ++c)
                             quads[j][c] |= pixel[c] << 8 * k;
                     });
        };
        if (!padding && job_.format.isYuv())
            readWith(YuvReader(job_, source_));
        else if (!padding)
            readWith(ByteReader(job_, source_));
        writePixel(output_, lastStep_, address, blend(quads[0], quads[1], column, row), padding);
    }

    const ResampleJob& job_;
    const TensorArgs& output_;
    const PlanarSource& source_;
    const Outside& outside_;
    const LastStepOp& lastStep_;
    ByteBoxTables& tables_;
    TileCorner corner_;
};

} // namespace cv::warpcv::device

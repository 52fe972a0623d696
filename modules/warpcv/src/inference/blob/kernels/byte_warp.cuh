// SPDX-License-Identifier: Apache-2.0
// The common case of region_warp.cuh: linear interpolation of 8-bit pixels, away from the image's
// edges. It gives the same values in integers, with all of a thread's loads in flight at once.
#pragma once

#include "device/core/borders.cuh"
#include "device/sampling/tap_shapes.cuh"
#include "inference/blob/kernels/general_tile.cuh"
#include "inference/blob/kernels/word_quads.cuh"

namespace cv::warpcv::device {

/// The pixels that one thread writes in writeMatrixTile.
class ByteWarpColumn {
    static constexpr int kRows = kMatrixTileSide / kMatrixBlockRows;

    /// Positions are multiples of 1/32 of a pixel.
    static constexpr int kSteps = 32;

    using Reader = WordQuadReader<2, 2 * kRows>;

public:
    __device__ ByteWarpColumn(const ResampleJob& job, const PlanarSource& source)
        : job_(job), source_(source)
    {
    }

    /// Returns false, having read nothing, if any of the pixels is not of the common case.
    template <class PositionOf>
    __device__ bool sample(TileCorner corner, PositionOf positionOf)
    {
        const int lastRow = job_.output.height - 1 - corner.y;
        return corner.x + threadX() < job_.output.width && sampleEach([&](int axis, int i) {
                   return positionOf(axis, min(threadY() + i * kMatrixBlockRows, lastRow));
               });
    }

    /// Like sample(), for any kRows positions. `positionOf` takes an axis and their index.
    template <class PositionOf>
    __device__ bool sampleEach(PositionOf positionOf)
    {
        if (job_.interpolation != Interpolation::Linear || !job_.rounds)
            return false;
        const Reader reader(job_, source_);
        const int margin = reader.margin();
        Reader::Places x;
        Reader::Places y;
        uint32_t steps[kRows];
        bool inside = true;
#pragma unroll
        for (int i = 0; i < kRows; ++i) {
            const Split across = positionOf(0, i);
            const Split down = positionOf(1, i);
            inside = inside && across.whole >= margin && across.whole < source_.cols - 1 - margin &&
                     within(down.whole, source_.rows - 1);
            x[2 * i] = x[2 * i + 1] = across.whole;
            y[2 * i] = down.whole;
            y[2 * i + 1] = down.whole + 1;
            steps[i] = stepsOf(across) | stepsOf(down) << 8;
        }
        if (!inside)
            return false;
        const Reader::Quads quads = reader.read(x, y, 2);
#pragma unroll
        for (int i = 0; i < kRows; ++i)
            pixels_[i] = blend(quads[2 * i], quads[2 * i + 1], steps[i] & 0xFF, steps[i] >> 8);
        return true;
    }

    /// Returns the pixels in order.
    __device__ Resized next()
    {
        Resized resized{};
#pragma unroll
        for (int c = 0; c < kMaxChannels; ++c)
            resized.pixel.channel[c] = wholeToFloat(byteOf(pixels_[0], c));
#pragma unroll
        for (int i = 1; i < kRows; ++i)
            pixels_[i - 1] = pixels_[i];
        return resized;
    }

private:
    __device__ static uint32_t stepsOf(Split at)
    {
        return roundTo<uint8_t>(at.fraction * kSteps);
    }

    /// Returns a byte for each channel.
    __device__ static uint32_t blend(const PixelBits& upper, const PixelBits& lower,
                                     uint32_t across, uint32_t down)
    {
        const uint32_t pair = (kSteps - across) | across << 16;
        uint32_t pixel = 0;
#pragma unroll
        for (int c = 0; c < kMaxChannels; ++c) {
            const uint32_t sum = __dp2a_lo(pair * (kSteps - down), upper[c],
                                           __dp2a_lo(pair * down, lower[c], kSteps * kSteps / 2U));
            pixel |= sum / (kSteps * kSteps) << 8 * c;
        }
        return pixel;
    }

    const ResampleJob& job_;
    const PlanarSource& source_;
    uint32_t pixels_[kRows]{};
};

} // namespace cv::warpcv::device

// SPDX-License-Identifier: Apache-2.0
// What the general kernels share. A block writes a square tile of the blob, and each thread takes
// every kGeneralBlockRows-th row of one column.
#pragma once

#include "device/core/threads.cuh"
#include "inference/blob/kernels/pixel_readers.cuh"
#include "inference/blob/kernels/region_args.hpp"
#include "inference/blob/kernels/tensor_writer.cuh"

namespace cv::warpcv::device {

/// The top left pixel of the block's tile. Tiles are numbered along the grid's x, the only
/// dimension that is long enough, and images along its z.
struct TileCorner {
    int x, y;

    __device__ TileCorner(const TensorArgs& output, int width, int height)
    {
        const unsigned across = (output.width + width - 1) / width;
        x = static_cast<int>(blockIdx.x % across) * width;
        y = static_cast<int>(blockIdx.x / across) * height;
    }
};

/// Calls `use(row, column, pixel)` for a grid of pixels, row by row, once all their loads have been
/// issued. The indices come from borderIndex.
template <int Rows, int Columns, class Reader, class Use>
__device__ __forceinline__ void readGrid(const Reader& read, const Outside& outside,
                                         const int (&y)[Rows], const int (&x)[Columns], Use use)
{
    PixelBits bits[Rows * Columns];
#pragma unroll
    for (int i = 0; i < Rows * Columns; ++i)
        bits[i] = read.fetch(max(x[i % Columns], 0), max(y[i / Columns], 0));
#pragma unroll
    for (int i = 0; i < Rows * Columns; ++i) {
        auto pixel = read.decode(bits[i]);
        if ((x[i % Columns] | y[i / Columns]) < 0) {
#pragma unroll
            for (int c = 0; c < kMaxChannels; ++c)
                pixel[c] = static_cast<typename decltype(pixel)::Element>(outside.value[c]);
        }
        use(i / Columns, i % Columns, pixel);
    }
}

/// A resized pixel in the source's units, unless it is padding.
struct Resized {
    Pixel<kMaxChannels> pixel;
    bool padding;
};

/// Writes `resize(row)` for each of this thread's rows of the tile.
template <class LastStepOp, class Resize>
__device__ __forceinline__ void writeGeneralTile(const TensorArgs& output,
                                                 const LastStepOp& lastStep, TileCorner corner,
                                                 Resize resize)
{
    const int x = corner.x + threadX();
    const int rows = x < output.width ? min(kGeneralTileSide, output.height - corner.y) : 0;
#pragma unroll 1
    for (int row = threadY(); row < rows; row += kGeneralBlockRows) {
        const Resized resized = resize(row);
        writePixel(output, lastStep, blockIdx.z, x, corner.y + row, resized.pixel, resized.padding);
    }
}

} // namespace cv::warpcv::device

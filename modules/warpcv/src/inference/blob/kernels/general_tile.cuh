// SPDX-License-Identifier: Apache-2.0
// What the kernels for any format share: finding the block's tile, and reading beyond the image.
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

/// Replaces a pixel by the border's value if borderIndex says that it is outside.
template <class Value>
__device__ __forceinline__ Quartet<Value> pixelOrOutside(Quartet<Value> pixel,
                                                         const Outside& outside, int x, int y)
{
    if ((x | y) < 0) {
#pragma unroll
        for (int c = 0; c < kMaxChannels; ++c)
            pixel[c] = static_cast<Value>(outside.value[c]);
    }
    return pixel;
}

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
        use(i / Columns, i % Columns,
            pixelOrOutside(read.decode(bits[i]), outside, x[i % Columns], y[i / Columns]));
    }
}

/// A resized pixel in the source's units, unless it is padding.
struct Resized {
    Pixel<kMaxChannels> pixel;
    bool padding;
};

/// Writes `resize(row)` for every kMatrixBlockRows-th row of this thread's column of a square tile.
template <class LastStepOp, class Resize>
__device__ __forceinline__ void writeMatrixTile(const TensorArgs& output,
                                                const LastStepOp& lastStep, TileCorner corner,
                                                Resize resize)
{
    const int x = corner.x + threadX();
    const int rows = x < output.width ? min(kMatrixTileSide, output.height - corner.y) : 0;
#pragma unroll 1
    for (int row = threadY(); row < rows; row += kMatrixBlockRows) {
        const Resized resized = resize(row);
        writePixel(output, lastStep, pixelAddress(output, blockIdx.z, x, corner.y + row),
                   resized.pixel, resized.padding);
    }
}

} // namespace cv::warpcv::device

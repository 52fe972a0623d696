// SPDX-License-Identifier: Apache-2.0
// A square tile of the blob with a thread for each column of every few rows.
#pragma once

#include "device/pixel_readers.cuh"
#include "device/region_args.hpp"
#include "device/tensor_writer.cuh"
#include "device/threads.cuh"

namespace cv::warpcv::device {

/// Tiles are numbered along the grid's x, which alone is long enough, and images along its z.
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
template <class Step, class Resize>
__device__ __forceinline__ void writeGeneralTile(const TensorArgs& output, const Step& step,
                                                 TileCorner corner, Resize resize)
{
    const int x = corner.x + threadX();
    const int rows = x < output.width ? min(kGeneralTileSide, output.height - corner.y) : 0;
#pragma unroll 1
    for (int row = threadY(); row < rows; row += kGeneralBlockRows) {
        const Resized resized = resize(row);
        writePixel(output, step, blockIdx.z, x, corner.y + row, resized.pixel, resized.padding);
    }
}

} // namespace cv::warpcv::device

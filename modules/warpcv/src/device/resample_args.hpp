// SPDX-License-Identifier: Apache-2.0
// What the host tells the resampling kernel.
#pragma once

#include "device/image.hpp"

#include <cuda_runtime_api.h>

#include <cstddef>
#include <cstdint>

namespace cv::warpcv::device {

constexpr int kMaxResampleThreads = 256;

/// The size of a tabulated column or row, in shared memory.
constexpr int kTapBytes = 16;

/// The unit in which a source is copied to shared memory.
constexpr int kStagingChunk = 16;

/// The room that a staged row needs, since it can start anywhere in its first chunk.
__host__ __device__ constexpr int stagingStep(int rowBytes)
{
    return (rowBytes + 2 * kStagingChunk - 2) & -kStagingChunk;
}

/// What one grey level is worth in ByteSampler's arithmetic. Being a power of two, it can be folded
/// into the mean and scale without changing how they round.
constexpr float kByteUnit = 0x1p-22F;

/// The output pixels that one thread produces in each of its rows.
constexpr int resampleRunLength(int channels, bool staged)
{
    return staged || channels == 1 ? 4 : 2;
}

/// One image, and where its resized copy lies in the output.
struct ResampleSource {
    const uint8_t* data;
    size_t step;
    double scaleX, scaleY; ///< Source pixels for each output pixel.
    int cols, rows;
    int left, top;     ///< The resized copy's corner: positive when padded, negative when cropped.
    int width, height; ///< The resized copy's size.
};

/// The first samples of a YUV image's U and V, wherever its format has them.
struct ChromaPlanes {
    const uint8_t* u;
    const uint8_t* v;
    size_t step;
};

/// An image of any format. For YUV, `data` is the first Y.
struct PlanarSource : ResampleSource {
    ChromaPlanes chroma;
};

/// How YUV samples lie and become BGR. The weights have 20 fraction bits.
struct YuvFormat {
    int chromaBytes; ///< From one U, or V, to the next. 0 if the image is not YUV.
    int rowShift;    ///< From a row to its chroma's.
    bool tenBits;
    int black, lumaWeight;
    int blueFromU, greenFromU, greenFromV, redFromV;
    int blueBias, greenBias, redBias; ///< For the chroma's zero, and for rounding.
};

/// What all the images of a launch share. A YUV image counts as 8-bit BGR, but for `pixelBytes`.
struct SourceFormat {
    int depth;
    int channels;
    int pixelBytes;
    bool nearest;
    YuvFormat yuv;

    __host__ __device__ bool isYuv() const { return yuv.chromaBytes != 0; }
};

/// The values of cv::InterpolationFlags, and then Pillow's filters.
enum class Interpolation { Nearest, Linear, Cubic, Area, PillowLinear, PillowCubic };

__host__ __device__ constexpr bool isPillow(Interpolation interpolation)
{
    return interpolation >= Interpolation::PillowLinear;
}

/// Pillow 13's rule, given the pixels that a resize takes off each side.
__host__ __device__ constexpr bool filtersDownFirst(int64_t lostColumns, int64_t lostRows)
{
    return lostRows > 0 && lostRows > 2 * lostColumns;
}

/// An output of any layout. Per-channel arrays are in the source's channel order.
struct TensorArgs {
    uint8_t* data;
    size_t imageStep;
    size_t rowStep;
    size_t channelOffset[kMaxChannels];
    int pixelStep;
    int width, height;
    int channels;
    int depth;
    bool interleaved;
    bool swapRB;
    float mean[kMaxChannels];
    float scale[kMaxChannels];
    float border[kMaxChannels]; ///< Already normalised.
    float quantScale;
};

/// What one block covers, and how. See resample.cuh.
struct TileShape {
    int width, height; ///< In output pixels.
    int rowsPerThread;
    int stagingStep; ///< Bytes between source rows in shared memory.
    bool wideStores; ///< Whether every whole run is aligned well enough to be stored at once.

    // For antialias.cuh.
    int columnQuads, rowQuads; ///< The room for one window's weights.
    int columnStep;            ///< Bytes between columns that have been filtered across.
};

struct ResampleJob {
    TensorArgs output;
    SourceFormat format;
    TileShape tile;
    Interpolation interpolation;
    bool rounds; ///< Whether a resized pixel is rounded to the source's integer depth.
    bool pillow13PassOrder;
};

/// The block and tile of the kernels that take any format and filter.
constexpr int kGeneralTileSide = 32;
constexpr int kGeneralBlockRows = 8;

/// The antialiasing kernel stages a row for each lane at a time, in groups of pixels.
constexpr int kAntialiasGroup = 16;
constexpr int kAntialiasGroupsInFlight = 16; ///< Of each row.
constexpr int kPillowWindowBytes = 32;

} // namespace cv::warpcv::device

// SPDX-License-Identifier: Apache-2.0
// The arguments of the blob kernels.
#pragma once

#include "device/access/staging_layout.hpp"
#include "device/core/image.hpp"
#include "device/pointwise/yuv_format.hpp"

#include <cuda_runtime_api.h>

#include <cstddef>
#include <cstdint>

namespace cv::warpcv::device {

constexpr int kMaxResampleThreads = 256;

/// The size of a tabulated column or row, in shared memory.
constexpr int kTapBytes = 16;

/// The value of one grey level in ByteSampler's arithmetic. It is a power of two, so the mean and
/// scale can absorb it without any change in rounding.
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

    __host__ __device__ const uint8_t* first() const { return u < v ? u : v; }
};

/// An image of any format. For YUV, `data` is the first Y.
struct PlanarSource : ResampleSource {
    ChromaPlanes chroma;
};

/// What all the images of a launch share. A YUV image is described as 8-bit BGR, or P010 as 32F,
/// except that `pixelBytes` is the distance between its Y samples.
struct SourceFormat {
    int depth;
    int channels;
    int pixelBytes;
    bool nearest;
    bool hasMoreBands; ///< Whether the image has over four channels, of which these are some.
    YuvFormat yuv;

    __host__ __device__ bool isYuv() const { return yuv.chromaBytes != 0; }
};

/// The values of cv::InterpolationFlags, followed by Pillow's antialiased methods.
enum class Interpolation { Nearest, Linear, Cubic, Area, PillowLinear, PillowCubic };

__host__ __device__ constexpr bool isPillow(Interpolation interpolation)
{
    return interpolation >= Interpolation::PillowLinear;
}

/// Whether Pillow 13 runs the vertical pass first, given how many columns and rows the resize
/// removes.
__host__ __device__ constexpr bool verticalPassComesFirst(int64_t lostColumns, int64_t lostRows)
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

/// What one block covers, and how. The general resize uses only the size.
struct TileShape {
    int width, height; ///< In output pixels.
    int rowsPerThread;
    int stagingStep;       ///< Bytes between source rows in shared memory.
    bool vectorisedStores; ///< Whether every full run is aligned for vectorised stores.

    // For antialias.cuh.
    int columnQuads, rowQuads; ///< The quads reserved for one window's weights.
    int columnStep;            ///< Bytes between columns of the horizontal pass's result.
    uint16_t weightsOffset, columnsOffset, bandOffset; ///< Where arrays start in shared memory.
};

struct ResampleJob {
    TensorArgs output;
    SourceFormat format;
    TileShape tile;
    Interpolation interpolation;
    bool rounds; ///< Whether a resized pixel is rounded to the source's integer depth.
    bool pillow13PassOrder;
};

/// The tile and block of the kernels that sample through a matrix.
constexpr int kMatrixTileSide = 32;
constexpr int kMatrixBlockRows = 8;

/// The antialiasing kernel loads its source rows in groups of this many pixels.
constexpr int kAntialiasGroup = 16;
constexpr int kAntialiasGroupsInFlight = 16; ///< The groups that are prefetched for each row.
constexpr int kAntialiasBlocksPerProcessor = 4;
constexpr int kPillowWindowBytes = 32;

} // namespace cv::warpcv::device

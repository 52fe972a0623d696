// SPDX-License-Identifier: Apache-2.0
// The arguments of the gather kernel (gather.cuh), which does the warps, remap and rotate.
#pragma once

#include "device/core/image.hpp"
#include "device/core/warp_size.hpp"

namespace cv::warpcv::device {

constexpr int kMaxGatherThreads = 128;
constexpr int kDirectGatherThreads = 256;

/// The pixels that a thread samples together from global memory. `pixelBytes` is 0 if not known.
__host__ __device__ constexpr int directGatherRows(int taps, int pixelBytes)
{
    return taps == 4 || pixelBytes == 0 || pixelBytes > 8 ? 1 : 2;
}

/// The rarer types have no staged kernel, which keeps the library small.
__host__ __device__ constexpr bool canStageWarp(int elementBytes, int channels)
{
    return elementBytes != 2 || channels % 2 != 0;
}

/// Shared memory before the staged window, which holds one PositionBounds for every 32 threads.
constexpr int kGatherScratchBytes = kMaxGatherThreads / kWarpLanes * 16;

/// How many pixels of a row, 32 apart, one thread computes from a staged window.
__host__ __device__ constexpr int stagedColumns(int pixelBytes, int taps, bool fromMaps)
{
    if (pixelBytes > 4)
        return 1;
    return pixelBytes == 1 && taps < 4 && !fromMaps ? 4 : 2;
}

/// The rows per thread of a staged remap. They are few, because the positions stay in registers.
__host__ __device__ constexpr int stagedMapRows(int pixelBytes, int taps)
{
    return pixelBytes > 4 || taps == 4 ? 4 : 8;
}

/// Where in the source each output pixel comes from.
struct Positions {
    enum class Kind { Affine, Perspective, Maps };

    /// Fixed-point maps have a pair of shorts, and may have 5 bits of each fraction in a second
    /// map.
    enum class Coding : uint8_t { Floats, Whole, Fractions, RoundedFractions };

    Kind kind;
    float matrix[9];
    Plane maps[2];
    int mapStride; ///< Bytes from one pixel's coordinate to the next's.
    bool relative; ///< The maps hold offsets from the output pixel.
    Coding coding;
};

struct GatherJob {
    Image src, dst;
    Positions positions;
    int channels;
    Border border;
    float borderValue[4];

    /// Follow NPP's conventions, as rotate does: the image is cut off sharply half a pixel before
    /// its first pixel centres and at its last ones, and the cubic is Lagrange's. The border must
    /// be Replicate.
    bool asNpp;

    int columnsPerThread, rowsPerThread;
    int stagingStep, stagingRows; ///< The shared memory for a tile's source. 0: not staged.
    bool wordAligned;             ///< Every output row is aligned to 4 bytes.
};

} // namespace cv::warpcv::device

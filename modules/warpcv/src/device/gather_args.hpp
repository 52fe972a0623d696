// SPDX-License-Identifier: Apache-2.0
// What the host tells the gathering kernel.
#pragma once

#include "device/image.hpp"
#include "device/warp_size.hpp"

namespace cv::warpcv::device {

constexpr int kMaxGatherThreads = 128;

/// Before the staged window: the bounds of each warp's positions.
constexpr int kGatherScratchBytes = kMaxGatherThreads / kWarpLanes * 16;

/// How many pixels of a row, a warp's width apart, one thread makes from a staged window.
__host__ __device__ constexpr int stagedColumns(int pixelBytes, int taps, bool fromMaps)
{
    if (pixelBytes > 4)
        return 1;
    return pixelBytes == 1 && taps < 4 && !fromMaps ? 4 : 2;
}

/// A thread keeps its positions from maps in registers.
__host__ __device__ constexpr int stagedMapRows(int pixelBytes, int taps)
{
    return pixelBytes > 4 || taps == 4 ? 4 : 8;
}

/// Where in the source each output pixel comes from.
struct Positions {
    enum class Kind { Affine, Perspective, Maps };

    Kind kind;
    float matrix[9];
    Plane maps[2];
    int mapStride; ///< Bytes from one pixel's coordinate to the next's.
    bool relative; ///< The maps hold offsets from the output pixel.
};

struct GatherJob {
    Image src, dst;
    Positions positions;
    int channels;
    Border border;
    float borderValue[4];

    /// NPP's conventions, which rotate has: the picture is cut off sharply half a pixel before its
    /// first centres and at its last, and the cubic is Lagrange's. The border must be Replicate.
    bool asNpp;

    int columnsPerThread, rowsPerThread;
    int stagingStep, stagingRows; ///< The room for a tile's source. 0: it is not staged.
    bool wordAligned;             ///< Every row of the output is.
};

} // namespace cv::warpcv::device

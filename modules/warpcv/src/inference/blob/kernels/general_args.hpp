// SPDX-License-Identifier: Apache-2.0
// The sizes on which general_resize.cuh and its planner must agree.
#pragma once

#include "device/core/warp_size.hpp"
#include "inference/blob/kernels/resample_args.hpp"

namespace cv::warpcv::device {

constexpr int kGeneralThreads = 256;
constexpr int kGeneralWarps = kGeneralThreads / kWarpLanes;
constexpr int kGeneralBlocksPerProcessor = 3;

constexpr int kMaxGeneralTileWidth = 32;
constexpr int kMaxGeneralTileHeight = 48;

/// The size of a packet of source pixels, of a pixel's sums, and of four weights.
constexpr int kPacketBytes = 16;

/// The source rows that a thread reads at once.
constexpr int kRowsInFlight = 4;

/// Area and antialiased resizes stage the source above this downscaling factor, where neighbouring
/// columns read too far apart for a warp's loads to coalesce.
constexpr int kMaxDirectScale = 12;

/// The packets of each source row that a warp stages at a time.
constexpr int kStagedPackets = 8;

/// The capacity of the table of the rows' weights.
constexpr int kMaxRowWeights = 1024;

/// An upper bound on the taps of an output pixel along one axis, up to `limit`.
__host__ __device__ inline int maxTapsOf(Interpolation interpolation, float scale, int limit)
{
    if (interpolation < Interpolation::Area)
        return 1 << static_cast<int>(interpolation);
    const int widths =
        1 << (static_cast<int>(interpolation) - static_cast<int>(Interpolation::Area));
    const float taps = static_cast<float>(widths) * (scale > 1 ? scale : 1) + 2.5F;
    return taps < static_cast<float>(limit) ? static_cast<int>(taps) : limit;
}

/// The source rows in a band that is `width` output columns wide.
__host__ __device__ constexpr int bandRowsOf(int width, bool staged)
{
    const int rows = (staged ? 1 : kRowsInFlight) * kGeneralThreads / width;
    return rows < kGeneralThreads ? rows : kGeneralThreads;
}

/// Dynamic shared memory starts with a band's sums. The horizontal pass has the rest.
__host__ __device__ constexpr int bandBytesOf(bool staged)
{
    return (staged ? 1 : kRowsInFlight) * kGeneralThreads * kPacketBytes;
}

constexpr int kStagedBytesPerWarp = (kStagedPackets * kPacketBytes + 4) * kWarpLanes;

} // namespace cv::warpcv::device

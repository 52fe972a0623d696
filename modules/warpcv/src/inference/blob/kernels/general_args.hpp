// SPDX-License-Identifier: Apache-2.0
// The sizes on which general_resize.cuh and byte_box.cuh must agree with their planners.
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

/// The most taps that the first pass reads directly. Longer windows are staged, because
/// neighbouring columns then read too far apart for a warp's loads to coalesce.
constexpr int kMaxDirectTaps = 52;

/// The packets of each source row that a warp stages at a time.
constexpr int kStagedPackets = 8;

/// The capacity of the table of the rows' weights.
constexpr int kMaxRowWeights = 1024;

/// An upper bound on the taps of an output pixel along one axis, up to `limit`.
__host__ __device__ inline int maxTapsOf(Interpolation interpolation, float scale, int limit)
{
    if (interpolation == Interpolation::Nearest)
        return 1;
    if (interpolation < Interpolation::Area)
        return interpolation == Interpolation::Linear ? 2 : 4;
    const float ofPillow = interpolation == Interpolation::PillowLinear ? 2 : 4;
    const float widthInOutputs = interpolation == Interpolation::Area ? 1 : ofPillow;
    const float taps = widthInOutputs * (scale > 1 ? scale : 1) + 2.5F;
    return taps < static_cast<float>(limit) ? static_cast<int>(taps) : limit;
}

__host__ __device__ inline bool stagesWindows(Interpolation interpolation, float scale)
{
    return maxTapsOf(interpolation, scale, kMaxDirectTaps + 1) > kMaxDirectTaps;
}

/// The source rows in a band that is `width` output columns wide.
__host__ __device__ constexpr int bandRowsOf(int width, bool staged)
{
    const int rows = (staged ? 1 : kRowsInFlight) * kGeneralThreads / width;
    return rows < kGeneralThreads ? rows : kGeneralThreads;
}

/// Dynamic shared memory starts with a band's sums. The first pass has the rest.
__host__ __device__ constexpr int bandBytesOf(bool staged)
{
    return (staged ? 1 : kRowsInFlight) * kGeneralThreads * kPacketBytes;
}

/// Each lane has the packets of a row, and one weight.
constexpr int kStagedBytesPerWarp = (kStagedPackets * kPacketBytes + 4) * kWarpLanes;

constexpr int kByteBoxBlocksPerProcessor = 4;

/// Each warp takes two rows at a time.
constexpr int kByteBoxRowsPerRound = 2 * kGeneralWarps;

/// A thread computes the taps of each of a tile's columns and rows.
constexpr int kMaxByteBoxHeight = kGeneralThreads - kWarpLanes;

/// Whether byte_box.cuh can do the job. Two channels, and over four, are excluded because the CPU
/// rounds them differently at exactly half size.
inline bool needsOnlyTwoByteTaps(const ResampleJob& job)
{
    return job.interpolation <= Interpolation::Linear && job.format.depth == DEPTH_8U &&
           job.rounds && job.output.channels != 2 && !job.format.hasMoreBands;
}

} // namespace cv::warpcv::device

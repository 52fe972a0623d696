// SPDX-License-Identifier: Apache-2.0
// Semi-global matching, after H. Hirschmüller, "Stereo processing by semiglobal matching and mutual
// information", 2008.
//
// A group of lanes follows each path, with a run of disparities in each lane. All paths but the
// rightward one write a volume of costs. That one only leaves a checkpoint for each segment of a
// row, so that the kernel that sums the volumes can follow it again, in all segments at once.
#pragma once

#include "device/core/image.hpp"

#include <cuda_runtime_api.h>

namespace cv::warpcv::device {

constexpr int kSgmMaxDisparities = 1024;
constexpr int kMaxCensusCost = 31;

/// It keeps the sum of eight paths within 16 bits.
constexpr int kSgmMaxPenalty = 8000;

/// Multiplying by it repeats a 16-bit cost in both halves of a word.
constexpr uint32_t kBothHalves = 0x10001;

constexpr int kPathThreads = 128;
constexpr int kSegmentColumns = 64;

/// How many columns of the census a walk along a row loads at once.
constexpr int kWalkColumns = 8;

constexpr int kSubpixelSteps = 16;
constexpr uint16_t kNoWinner = 0xFFFF;

struct SemiGlobalJob {
    int cols, rows;
    int minDisparity, disparities;
    int run;    ///< The disparities of a lane: 8, 16 or 32.
    int lanes;  ///< The lanes in a group: a power of two from 4, so the last may be idle.
    int groups; ///< The groups in a block of the kernel that follows the paths.
    int paths;
    bool hasWideCosts; ///< Whether a volume has 16 bits for each cost, and not 8.
    int runBytes, pixelBytes;
    size_t volumeBytes;
    uint32_t smallPenalties, largePenalties; ///< In both halves.
    float uniqueness;                        ///< What a rival's cost is multiplied by.

    /// Of the left and the right image, with a margin of zeros before and after each row. The right
    /// one is shifted by the least disparity.
    Plane census[2];
    uint8_t* volumes;
    uint8_t* checkpoints;
    Plane leftWinners;  ///< 16 bits, in subpixel steps, or kNoWinner.
    Plane rightWinners; ///< The cost in the high 16 bits, and the disparity in the low 16.

    __host__ __device__ int span() const { return run * lanes; }
    __host__ __device__ int segments() const { return (cols - 1) / kSegmentColumns + 1; }

    /// A walk along a row, or a block of diagonal paths, reads this far beyond the image.
    __host__ __device__ int overshoot() const
    {
        return groups > kWalkColumns ? groups : kWalkColumns;
    }
    __host__ __device__ int censusMargin() const { return span() + overshoot(); }
    __host__ __device__ int censusEnd() const { return segments() * kSegmentColumns + overshoot(); }

    __host__ __device__ uint8_t* censusAt(int image, int x, int y) const
    {
        return census[image].row(y) + (x + censusMargin()) * sizeof(uint32_t);
    }

    __host__ __device__ uint8_t* costsAt(int volume, int x, int y) const
    {
        return volumes + volume * volumeBytes + (ptrdiff_t{y} * cols + x) * pixelBytes;
    }

    __host__ __device__ size_t checkpointOffset(int segment, int y) const
    {
        return (size_t{1} * y * segments() + segment) * span() * sizeof(uint16_t);
    }
};

} // namespace cv::warpcv::device

namespace cv::warpcv::detail {

struct StereoImages {
    device::Plane images[2];
    bool areBytes; ///< If not, they have 16 bits.
};

/// It also clears the right winners.
cudaError_t launchCensus(const device::SemiGlobalJob& job, const StereoImages& pair,
                         cudaStream_t stream);
cudaError_t launchPaths(const device::SemiGlobalJob& job, cudaStream_t stream);
cudaError_t launchWinners(const device::SemiGlobalJob& job, cudaStream_t stream);
cudaError_t launchConsistency(const device::SemiGlobalJob& job, const StereoImages& pair,
                              const device::Plane& disparity, cudaStream_t stream);

} // namespace cv::warpcv::detail

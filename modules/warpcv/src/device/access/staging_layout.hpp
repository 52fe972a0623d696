// SPDX-License-Identifier: Apache-2.0
// The layout of staged image rows in shared memory. Planners and kernels must agree on it.
#pragma once

#include "device/core/portability.hpp"

namespace cv::warpcv::device {

/// The bytes in a chunk, the unit in which a source is copied to shared memory.
constexpr int kStagingChunk = 16;

/// A resize stages only images with shorter sides. Below this, float rounding moves a sampling
/// position by well under a pixel.
constexpr int kMaxStagedSide = 1 << 22;

/// The bytes that a staged row needs, given that it can start anywhere in its first chunk.
__host__ __device__ constexpr int stagingStep(int rowBytes)
{
    return (rowBytes + 2 * kStagingChunk - 2) & -kStagingChunk;
}

/// stagingStep() for a planner's estimate, which may be too large for an int.
__host__ __device__ constexpr double estimatedStagingStep(double rowBytes)
{
    return rowBytes > INT_MAX / 2 ? rowBytes : stagingStep(static_cast<int>(rowBytes));
}

} // namespace cv::warpcv::device

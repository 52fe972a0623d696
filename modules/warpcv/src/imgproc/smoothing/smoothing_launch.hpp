// SPDX-License-Identifier: Apache-2.0
// The entry points of the edge-preserving filters. Each makes one launch.
#pragma once

#include "device/core/operands.hpp"

namespace cv::warpcv::detail {

/// Up to this radius, a sum of bytes over a window fits in an int.
constexpr int kMaxSmoothingRadius = 1023;

/// A tap's weight is exp2(-(distance * spaceScale)^2 - (colour difference * colourScale)^2).
struct BilateralJob {
    device::Image src, dst;
    int depth, channels;
    int radius;
    float spaceScale, colourScale;
    device::Border border;
    bool mayStage, generic; ///< See Overrides in runtime/overrides.hpp.
};

cudaError_t launchBilateral(const BilateralJob& job, cudaStream_t stream);

struct MeanShiftJob {
    device::Image src; ///< 8UC4, aligned to its pixels.
    device::Plane colours;
    device::Plane positions; ///< The final positions, as 16SC2. May be absent.
    int radius;
    unsigned squaredColourRadius;
    int iterations;
    float epsilon;
};

cudaError_t launchMeanShift(const MeanShiftJob& job, cudaStream_t stream);

} // namespace cv::warpcv::detail

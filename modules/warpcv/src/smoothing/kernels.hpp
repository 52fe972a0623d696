// SPDX-License-Identifier: Apache-2.0
// The entry points of the edge-preserving filters. Each makes one launch.
#pragma once

#include "device/operands.hpp"

namespace cv::warpcv::detail {

/// Sums over a window of bytes then fit in an int.
constexpr int kMaxSmoothingRadius = 1023;

/// A tap weighs 2 to the power of minus the sum of two squares: its distance, and its difference in
/// colour, each times its scale.
struct BilateralJob {
    device::Image src, dst;
    int depth, channels;
    int radius;
    float spaceScale, colourScale;
    device::Border border;
    bool mayStage, generic; ///< See Overrides.
};

cudaError_t launchBilateral(const BilateralJob& job, cudaStream_t stream);

struct MeanShiftJob {
    device::Image src; ///< 8UC4, aligned to its pixels.
    device::Plane colours;
    device::Plane places; ///< May be absent.
    int radius;
    unsigned squaredColourRadius;
    int iterations;
    float epsilon;
};

cudaError_t launchMeanShift(const MeanShiftJob& job, cudaStream_t stream);

} // namespace cv::warpcv::detail

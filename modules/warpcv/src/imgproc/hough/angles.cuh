// SPDX-License-Identifier: Apache-2.0
// The gradient angles that the generalised Hough kernels use.
#pragma once

#include "device/sampling/gradients.cuh"
#include "imgproc/hough/shape_launch.hpp"
#include "imgproc/hough/voting.cuh"

namespace cv::warpcv::detail {

/// Wraps an angle into [0, 2 pi]. It loops, so the angle should be within a few periods of that.
__device__ __forceinline__ float wrapAngle(float angle)
{
    while (angle > kFullCircle)
        angle -= kFullCircle;
    while (angle < 0)
        angle += kFullCircle;
    return angle;
}

/// Calls `visit(point, angle)` for this thread's share of the edge pixels, except those whose
/// gradient is zero.
template <class Visit>
__device__ __forceinline__ void forEachOriented(const EdgePoints& edges, Visit visit)
{
    forEachItem<PackedPoint>(edges.points, [&](PackedPoint point) {
        const float2 gradient = device::gradientAt(edges.gradients, point.x(), point.y());
        if (fabsf(gradient.x) + fabsf(gradient.y) > 0)
            visit(point, wrapAngle(atan2f(gradient.y, gradient.x)));
    });
}

} // namespace cv::warpcv::detail

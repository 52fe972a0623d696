// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "device/gradients.cuh"
#include "hough/shape_kernels.hpp"
#include "hough/voting.cuh"

namespace cv::warpcv::detail {

/// From 0 to a full turn, for an angle that is within a few turns of that.
__device__ __forceinline__ float withinTurn(float angle)
{
    while (angle > kFullTurn)
        angle -= kFullTurn;
    while (angle < 0)
        angle += kFullTurn;
    return angle;
}

/// Calls `visit(point, angle)` for this thread's share of the edges whose gradients have a
/// direction.
template <class Visit>
__device__ __forceinline__ void forEachOriented(const EdgePoints& edges, Visit visit)
{
    forEachItem<PackedPoint>(edges.points, [&](PackedPoint point) {
        const float2 gradient = device::gradientAt(edges.gradients, point.x(), point.y());
        if (fabsf(gradient.x) + fabsf(gradient.y) > 0)
            visit(point, withinTurn(atan2f(gradient.y, gradient.x)));
    });
}

} // namespace cv::warpcv::detail

// SPDX-License-Identifier: Apache-2.0
// The entry points of connected components and moments.
#pragma once

#include "device/skeletons/bit_plane.hpp"
#include "runtime/launch_shape.hpp"
#include "runtime/reduce_launch.hpp"

namespace cv::warpcv::detail {

/// A grid with a block for each tile of device/skeletons/run_forest.cuh.
LaunchShape forestShape(const device::BitPlane& bits);

/// Completes a union-find forest by joining its components across the tiles' borders.
cudaError_t launchJoinAcrossTiles(const device::RunForest& forest, cudaStream_t stream);

struct ComponentsJob {
    device::Image src;
    device::Plane labels;
    device::RunForest forest;
};

/// Launches three kernels.
cudaError_t launchComponents(const ComponentsJob& job, cudaStream_t stream);

constexpr int kMaxMoments = 10;

/// Writes `wanted` moments, and then zeros up to `length`.
cudaError_t launchSpatialMoments(const ReduceLaunch& launch, bool binary, int wanted, int length);

} // namespace cv::warpcv::detail

// SPDX-License-Identifier: Apache-2.0
// The entry points of connected components and moments.
#pragma once

#include "device/bit_plane.hpp"
#include "reduce/kernels.hpp"
#include "runtime/launch_shape.hpp"

namespace cv::warpcv::detail {

/// A block for each tile of device/run_forest.cuh.
LaunchShape forestShape(const device::BitPlane& bits);

/// The launch that completes a forest.
cudaError_t launchJoinAcrossTiles(const device::RunForest& forest, cudaStream_t stream);

struct ComponentsJob {
    device::Image src;
    device::Plane labels;
    device::RunForest forest;
};

/// Three launches.
cudaError_t launchComponents(const ComponentsJob& job, cudaStream_t stream);

constexpr int kMaxMoments = 10;

/// Reports `wanted` moments, and then zeros up to `length`.
cudaError_t launchSpatialMoments(const ReduceLaunch& launch, bool binary, int wanted, int length);

} // namespace cv::warpcv::detail

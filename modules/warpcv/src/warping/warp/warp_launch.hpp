// SPDX-License-Identifier: Apache-2.0
// The entry points of the warps, remap and the map builders. Each makes one launch.
#pragma once

#include "device/sampling/gather_args.hpp"
#include "runtime/device_facts.hpp"
#include "runtime/launch_shape.hpp"

namespace cv::warpcv::detail {

struct WarpLaunch {
    device::GatherJob job;
    int depth;
    int taps; ///< The taps on each axis: 1, 2 or 4.
    LaunchShape shape;
    cudaStream_t stream;
};

/// Fills in the launch's shape and the job's tiling. Returns whether a specialised kernel must run.
bool planGather(WarpLaunch& launch, const DeviceFacts& gpu);

// The specialised kernels take pixels that are aligned as far as their size allows. Those of 16
// bits take 1, 3 or 4 channels.
cudaError_t launchByteWarp(const WarpLaunch& launch);
cudaError_t launchWordWarp(const WarpLaunch& launch);
cudaError_t launchShortWarp(const WarpLaunch& launch);
cudaError_t launchHalfWarp(const WarpLaunch& launch);
cudaError_t launchFloatWarp(const WarpLaunch& launch);

/// Takes 8U, 16U, 16S, 16F, 32S or 32F.
cudaError_t launchGenericWarp(const WarpLaunch& launch);

/// Writes a matrix's positions to the two planes in `positions.maps`.
cudaError_t launchBuildMaps(const device::Positions& positions, int cols, int rows,
                            cudaStream_t stream);

} // namespace cv::warpcv::detail

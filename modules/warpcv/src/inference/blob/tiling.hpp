// SPDX-License-Identifier: Apache-2.0
// The planners of the blob kernels.
#pragma once

#include "inference/blob/blob_launch.hpp"
#include "runtime/device_facts.hpp"

#include <opencv2/core/types.hpp>

namespace cv::warpcv::detail {

/// The batch's largest horizontal and vertical downscaling factors.
Point2d maxScalesOf(const BlobLaunch& batch);

/// The tile, with any side that a test or benchmark has asked for, up to `largest`.
Size overridden(Size tile, Size largest);

/// Chooses the direct or the staged two-tap kernel, its tile and its launch shape. `blockHint` must
/// be empty or positive.
void planTiles(BlobLaunch& launch, Size blockHint, bool mayStage, const DeviceFacts& gpu);

/// Chooses a tile and a launch shape that suit every image of the batch. Returns false if the
/// downscaling factor is so large that no useful tile fits in shared memory.
bool planAntialiasTiles(BlobLaunch& batch, const DeviceFacts& gpu);

/// Chooses the general resize's tile for `count` images or boxes, and returns the launch shape for
/// one of them. The tile suits the downscaling factors `likelyScales`, and the launch has room for
/// any up to `maxScale`.
LaunchShape planGeneralTiles(device::ResampleJob& job, int count, Point2d likelyScales,
                             double maxScale, const DeviceFacts& gpu);

/// The launch shape of the kernels that take matrices, for one slot. The caller sets grid.z.
LaunchShape matrixShape(Size blob);

/// planGeneralTiles for `count` boxes of an image, whose sizes are not known.
LaunchShape planBoxes(device::ResampleJob& job, Size image, int count, const DeviceFacts& gpu);

} // namespace cv::warpcv::detail

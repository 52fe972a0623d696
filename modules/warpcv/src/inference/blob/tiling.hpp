// SPDX-License-Identifier: Apache-2.0
// The planners of the blob kernels.
#pragma once

#include "inference/blob/blob_launch.hpp"
#include "runtime/device_facts.hpp"

#include <opencv2/core/types.hpp>

namespace cv::warpcv::detail {

/// Chooses the direct or the staged two-tap kernel, its tile and its launch shape. `blockHint` must
/// be empty or positive.
void planTiles(BlobLaunch& launch, Size blockHint, bool mayStage, const DeviceFacts& gpu);

/// Chooses a tile and a launch shape that suit every image of the batch. Returns false if the
/// downscaling factor is so large that no tile fits in shared memory.
bool planAntialiasTiles(BlobLaunch& batch, const DeviceFacts& gpu);

/// The launch shape of the general kernels for one image or region. The caller sets grid.z.
LaunchShape generalShape(Size blob);

} // namespace cv::warpcv::detail

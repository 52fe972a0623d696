// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "blob/kernels.hpp"

#include <opencv2/core/types.hpp>

namespace cv::warpcv::detail {

/// Chooses a two-tap launch's walk, tile and shape from its images and output. `blockHint` is empty
/// or positive.
void planTiles(BlobLaunch& launch, Size blockHint, bool mayStage);

/// Chooses a tile and a shape that suit any of the batch's images. False if the reduction is so
/// strong that no tile fits in shared memory.
bool planAntialiasTiles(BlobLaunch& batch);

/// For one image, or region, in the kernels that take anything.
LaunchShape generalShape(Size blob);

} // namespace cv::warpcv::detail

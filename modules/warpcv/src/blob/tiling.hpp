// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "blob/kernels.hpp"

#include <opencv2/core/types.hpp>

namespace cv::warpcv::detail {

/// Chooses the launch's walk, tile and shape from its images and output. `blockHint` is empty or
/// positive.
void planTiles(BlobLaunch& launch, Size blockHint);

} // namespace cv::warpcv::detail

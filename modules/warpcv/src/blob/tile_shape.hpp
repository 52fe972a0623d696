// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "device/resample_args.hpp"

#include <opencv2/core/types.hpp>

namespace cv::warpcv::detail {

/// The launch shape for `count` images. `blockHint` is empty or positive.
device::TileShape planTile(const device::TensorArgs& output, const device::ResampleSource* sources,
                           int count, Size blockHint);

} // namespace cv::warpcv::detail

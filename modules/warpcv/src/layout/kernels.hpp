// SPDX-License-Identifier: Apache-2.0
// The entry points of the kernels that move pixels without changing them. Each makes one launch.
#pragma once

#include "runtime/pixel_launch.hpp"

namespace cv::warpcv::detail {

/// From `src` to a plane for each of its 2 to 4 channels.
cudaError_t launchSplit(const PixelLaunch& launch, const device::Plane* planes);

/// From such planes to `dst`.
cudaError_t launchMerge(const PixelLaunch& launch, const device::Plane* planes);

cudaError_t launchTranspose(const PixelLaunch& launch);

/// `dst` may be `src` if its sides are even.
cudaError_t launchFlip(const PixelLaunch& launch, bool across, bool down);

struct Frame {
    int top, left;
    device::Border border;
    device::BytePattern constant;
};

cudaError_t launchBorder(const PixelLaunch& launch, const Frame& frame);

} // namespace cv::warpcv::detail

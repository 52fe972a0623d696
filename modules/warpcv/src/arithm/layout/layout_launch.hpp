// SPDX-License-Identifier: Apache-2.0
// The entry points of the kernels that move pixels without changing them. Each makes one launch.
#pragma once

#include "runtime/pixel_launch.hpp"

namespace cv::warpcv::detail {

/// Splits `src`, which has 2 to 4 channels, into one plane per channel.
cudaError_t launchSplit(const PixelLaunch& launch, const device::Plane* planes);

/// Interleaves 2 to 4 planes into `dst`.
cudaError_t launchMerge(const PixelLaunch& launch, const device::Plane* planes);

cudaError_t launchTranspose(const PixelLaunch& launch);

/// `dst` may be `src` if its width and height are even.
cudaError_t launchFlip(const PixelLaunch& launch, bool across, bool down);

struct Frame {
    int top, left;
    device::Border border;
    device::BytePattern constant;
};

cudaError_t launchBorder(const PixelLaunch& launch, const Frame& frame);

} // namespace cv::warpcv::detail

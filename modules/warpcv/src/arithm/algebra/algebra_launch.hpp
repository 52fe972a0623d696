// SPDX-License-Identifier: Apache-2.0
// The kernels around cuFFT. Each makes one launch, on 32F or 64F.
#pragma once

#include "runtime/pixel_launch.hpp"

namespace cv::warpcv::detail {

cudaError_t launchSpectrumProduct(const PixelLaunch& launch, const device::Plane& other,
                                  double scale, bool conjugatesOther);

/// Converts real numbers to complex ones.
cudaError_t launchToComplex(const PixelLaunch& launch);

} // namespace cv::warpcv::detail

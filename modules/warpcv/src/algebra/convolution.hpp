// SPDX-License-Identifier: Apache-2.0
// Convolution through cuFFT, as a step of other functions.
#pragma once

#include "runtime/call.hpp"

#include <opencv2/core/cuda.hpp>

namespace cv::warpcv::detail {

/// From a `user_block_size` argument.
Size checkedConvolutionTile(const Caller& caller, Size wish);

/// Where a template fits in an image. Throws if that is nowhere.
Size placesOf(const Caller& caller, Size templ, Size image);

/// Between checked images of one channel, as Convolution::convolve describes. The image and the
/// template are both 32F or both 64F, and the transforms are done in that precision.
void queueConvolution(const Call& call, const cuda::GpuMat& image, const cuda::GpuMat& templ,
                      const cuda::GpuMat& result, Size largestTile, bool correlates);

} // namespace cv::warpcv::detail

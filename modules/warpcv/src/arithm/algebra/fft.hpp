// SPDX-License-Identifier: Apache-2.0
// cuFFT's transforms, with their plans kept between calls.
#pragma once

#include "runtime/call.hpp"

#include <opencv2/core/cuda.hpp>

namespace cv::warpcv::detail {

/// Whether the matrix is continuous and aligned, so that cuFFT can use it without a copy.
bool suitsFft(const cuda::GpuMat& matrix);

struct FftShape {
    Size size; ///< If one side is real, this is the size of that side.
    bool byRows;
    bool inverse; ///< Ignored unless both sides are complex.
};

/// The matrices' types select the transform. A complex-to-real transform overwrites `src`.
void queueFft(const Call& call, const cuda::GpuMat& src, const cuda::GpuMat& dst, FftShape shape);

} // namespace cv::warpcv::detail

// SPDX-License-Identifier: Apache-2.0
// cuFFT's transforms, with their plans kept between calls.
#pragma once

#include "runtime/call.hpp"

#include <opencv2/core/cuda.hpp>

namespace cv::warpcv::detail {

/// Whether cuFFT can work on the matrix where it is.
bool suitsFft(const cuda::GpuMat& matrix);

struct FftShape {
    Size size; ///< Of the real side, if there is one.
    bool byRows;
    bool inverse; ///< Counts only if both sides are complex.
};

/// The matrices' types choose the transform. One to real numbers destroys `src`.
void queueFft(const Call& call, const cuda::GpuMat& src, const cuda::GpuMat& dst, FftShape shape);

} // namespace cv::warpcv::detail

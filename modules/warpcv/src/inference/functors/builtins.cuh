// SPDX-License-Identifier: Apache-2.0
// A user's file also declares OpenCV's and WarpCV's abs, min and max for images, which would hide
// CUDA's from the kernels. Include this header before any kernel's.
#pragma once

#include <cuda_runtime.h>

namespace cv::warpcv::device {

using ::abs;
using ::max;
using ::min;

} // namespace cv::warpcv::device

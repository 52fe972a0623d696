// SPDX-License-Identifier: Apache-2.0
// In a user's file OpenCV's and WarpCV's min and max on images are declared too, and would hide
// CUDA's from the kernels. This must come before any of those.
#pragma once

#include <cuda_runtime.h>

namespace cv::warpcv::device {

using ::max;
using ::min;

} // namespace cv::warpcv::device

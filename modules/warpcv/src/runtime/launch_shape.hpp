// SPDX-License-Identifier: Apache-2.0
#pragma once

#include <cuda_runtime_api.h>

namespace cv::warpcv::detail {

struct LaunchShape {
    dim3 grid;
    dim3 block;
    size_t sharedBytes;
};

} // namespace cv::warpcv::detail

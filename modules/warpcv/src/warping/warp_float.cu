// SPDX-License-Identifier: Apache-2.0
#include "warping/warp_kernels.cuh"

namespace cv::warpcv::detail {

cudaError_t launchFloatWarp(const WarpLaunch& launch)
{
    return launchSpecialisedGather<float>(launch);
}

} // namespace cv::warpcv::detail

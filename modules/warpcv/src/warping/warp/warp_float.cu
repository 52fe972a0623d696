// SPDX-License-Identifier: Apache-2.0
#include "warping/warp/launch_warp.cuh"

namespace cv::warpcv::detail {

cudaError_t launchFloatWarp(const WarpLaunch& launch)
{
    return launchSpecialisedGather<float>(launch);
}

} // namespace cv::warpcv::detail

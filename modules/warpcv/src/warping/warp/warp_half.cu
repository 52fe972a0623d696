// SPDX-License-Identifier: Apache-2.0
#include "warping/warp/launch_warp.cuh"

namespace cv::warpcv::detail {

cudaError_t launchHalfWarp(const WarpLaunch& launch)
{
    return launchSpecialisedGather<__half>(launch);
}

} // namespace cv::warpcv::detail

// SPDX-License-Identifier: Apache-2.0
#include "warping/warp/launch_warp.cuh"

namespace cv::warpcv::detail {

cudaError_t launchShortWarp(const WarpLaunch& launch)
{
    return launchSpecialisedGather<int16_t>(launch);
}

} // namespace cv::warpcv::detail

// SPDX-License-Identifier: Apache-2.0
#include "warping/warp_kernels.cuh"

namespace cv::warpcv::detail {

cudaError_t launchByteWarp(const WarpLaunch& launch)
{
    return launchSpecialisedGather<uint8_t>(launch);
}

} // namespace cv::warpcv::detail

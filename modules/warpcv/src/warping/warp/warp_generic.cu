// SPDX-License-Identifier: Apache-2.0
#include "warping/visit_types.cuh"
#include "warping/warp/launch_warp.cuh"

namespace cv::warpcv::detail {

cudaError_t launchGenericWarp(const WarpLaunch& launch)
{
    const auto run = [&](auto element) { return launchGather<decltype(element), 0>(launch); };
    return launch.depth == device::kDepth32S ? run(int32_t{}) : visitImageDepth(launch.depth, run);
}

} // namespace cv::warpcv::detail

// SPDX-License-Identifier: Apache-2.0
#include "inference/blob/kernels/launch_general.cuh"

namespace cv::warpcv::detail {

cudaError_t launchRegionBlob(const RegionLaunch& launch)
{
    return launchRegions(launch, device::NoLastStep());
}

} // namespace cv::warpcv::detail

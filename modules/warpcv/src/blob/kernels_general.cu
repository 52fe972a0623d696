// SPDX-License-Identifier: Apache-2.0
#include "blob/kernels_general.cuh"

namespace cv::warpcv::detail {

cudaError_t launchGeneralBlob(const BlobLaunch& launch)
{
    return launchBatch<device::WholeImageTile<device::NoStep>>(launch);
}

cudaError_t launchRegionBlob(const RegionLaunch& launch)
{
    return launchRegions(launch, device::NoStep());
}

} // namespace cv::warpcv::detail

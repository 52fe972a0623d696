// SPDX-License-Identifier: Apache-2.0
#include "inference/blob/kernels/launch_general.cuh"

namespace cv::warpcv::detail {

cudaError_t launchGeneralBlob(const BlobLaunch& launch)
{
    return launchBatch<device::WholeImageTile<device::NoLastStep>>(launch);
}

} // namespace cv::warpcv::detail

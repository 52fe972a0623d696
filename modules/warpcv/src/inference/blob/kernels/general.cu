// SPDX-License-Identifier: Apache-2.0
#include "inference/blob/kernels/launch_general.cuh"

namespace cv::warpcv::detail {

cudaError_t launchGeneralBlob(const BlobLaunch& launch)
{
    return launchWholeImages(launch, device::NoLastStep());
}

} // namespace cv::warpcv::detail

// SPDX-License-Identifier: Apache-2.0
#include "inference/blob/kernels/launch_affine.cuh"

namespace cv::warpcv::detail {

cudaError_t launchAffineBlob(const AffineLaunch& launch)
{
    return launchAffine(launch, device::NoLastStep());
}

} // namespace cv::warpcv::detail

// SPDX-License-Identifier: Apache-2.0
#include "blob/kernels_affine.cuh"

namespace cv::warpcv::detail {

cudaError_t launchAffineBlob(const AffineLaunch& launch)
{
    return launchAffine(launch, device::NoStep());
}

} // namespace cv::warpcv::detail

// SPDX-License-Identifier: Apache-2.0
#include "inference/blob/kernels/element_sampler.cuh"
#include "inference/blob/kernels/launch_two_tap.cuh"

namespace cv::warpcv::detail {

cudaError_t launchFloatBlob(const BlobLaunch& launch)
{
    using device::ElementSampler;
    switch (launch.job.output.channels) {
    case 1:
        return launchForOutputDepth<ElementSampler<DEPTH_32F, 1>>(launch);
    case 3:
        return launchForOutputDepth<ElementSampler<DEPTH_32F, 3>>(launch);
    default:
        return launchForOutputDepth<ElementSampler<DEPTH_32F, 4>>(launch);
    }
}

} // namespace cv::warpcv::detail

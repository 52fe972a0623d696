// SPDX-License-Identifier: Apache-2.0
#include "inference/blob/kernels/element_sampler.cuh"
#include "inference/blob/kernels/launch_two_tap.cuh"

namespace cv::warpcv::detail {

cudaError_t launchElementBlob(const BlobLaunch& launch)
{
    using device::ElementSampler;
    using device::kAnyDepth;
    switch (launch.job.output.channels) {
    case 1:
        return launchBlob<ElementSampler<kAnyDepth, 1>, kAnyDepth>(launch);
    case 2:
        return launchBlob<ElementSampler<kAnyDepth, 2>, kAnyDepth>(launch);
    case 3:
        return launchBlob<ElementSampler<kAnyDepth, 3>, kAnyDepth>(launch);
    default:
        return launchBlob<ElementSampler<kAnyDepth, 4>, kAnyDepth>(launch);
    }
}

} // namespace cv::warpcv::detail

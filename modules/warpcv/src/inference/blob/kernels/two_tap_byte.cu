// SPDX-License-Identifier: Apache-2.0
#include "inference/blob/kernels/byte_sampler.cuh"
#include "inference/blob/kernels/launch_two_tap.cuh"

namespace cv::warpcv::detail {

cudaError_t launchByteBlob(const BlobLaunch& launch)
{
    using device::ByteSampler;
    switch (launch.job.format.channels) {
    case 1:
        return launch.job.output.channels == 3 ? launchForOutputDepth<ByteSampler<1, 3>>(launch)
                                               : launchForOutputDepth<ByteSampler<1, 1>>(launch);
    case 3:
        return launchForOutputDepth<ByteSampler<3, 3>>(launch);
    default:
        return launch.job.output.channels == 3 ? launchForOutputDepth<ByteSampler<4, 3>>(launch)
                                               : launchForOutputDepth<ByteSampler<4, 4>>(launch);
    }
}

} // namespace cv::warpcv::detail

// SPDX-License-Identifier: Apache-2.0
#include "device/sampling/cuda_interpolation.cuh"
#include "warping/resize/launch_resize.cuh"

namespace cv::warpcv::detail {

cudaError_t launchCudaArea(const ResizeLaunch& launch)
{
    return visitImageDepth(launch.depth, [&](auto element) {
        using T = decltype(element);
        return launchInterpolation<device::CudaArea<T>, Tuning::ByChannels>(launch);
    });
}

cudaError_t launchSmallByteArea(const ResizeLaunch& launch)
{
    using namespace device;
    return std::max(launch.job.across.floatScale, launch.job.down.floatScale) <= 2
               ? launchInterpolation<FloatInterpolation<uint8_t, SmallArea<3>>, Tuning::ByChannels>(
                     launch)
               : launchInterpolation<FloatInterpolation<uint8_t, SmallArea<5>>, Tuning::ByChannels>(
                     launch);
}

} // namespace cv::warpcv::detail

// SPDX-License-Identifier: Apache-2.0
#include "warping/resize/cuda_interpolation.cuh"
#include "warping/resize/launch_resize.cuh"

namespace cv::warpcv::detail {

cudaError_t launchCudaResize(const ResizeLaunch& launch)
{
    return visitImageDepth(launch.depth, [&](auto element) {
        using namespace device;
        using T = decltype(element);
        switch (launch.resampling) {
        case Resampling::Linear:
            return launchInterpolation<FloatInterpolation<T, CudaLinear>, Tuning::ByChannels>(
                launch);
        case Resampling::Cubic:
            return launchInterpolation<FloatInterpolation<T, CudaCubic>, Tuning::ByChannels>(
                launch);
        default:
            return launchInterpolation<FloatInterpolation<T, CudaLanczos>, Tuning::Staged>(launch);
        }
    });
}

} // namespace cv::warpcv::detail

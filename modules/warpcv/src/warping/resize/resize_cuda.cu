// SPDX-License-Identifier: Apache-2.0
#include "device/sampling/cuda_interpolation.cuh"
#include "warping/resize/launch_resize.cuh"

namespace cv::warpcv::detail {

cudaError_t launchCudaResize(const ResizeLaunch& launch)
{
    return visitImageDepth(launch.depth, [&](auto element) {
        using namespace device;
        using T = decltype(element);
        switch (launch.resampling) {
        case Resampling::Linear:
            return launchFusibleInterpolation<FloatInterpolation<T, CudaLinear>,
                                              Tuning::ByChannels>(launch);
        case Resampling::Cubic:
            return launchFusibleInterpolation<FloatInterpolation<T, CudaCubic>, Tuning::ByChannels>(
                launch);
        default:
            return launchInterpolation<FloatInterpolation<T, CudaLanczos>, Tuning::Staged>(launch);
        }
    });
}

} // namespace cv::warpcv::detail

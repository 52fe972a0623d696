// SPDX-License-Identifier: Apache-2.0
#include "device/sampling/cuda_interpolation.cuh"
#include "warping/resize/launch_resize.cuh"

namespace cv::warpcv::detail {

cudaError_t launchCudaArea(const ResizeLaunch& launch)
{
    return visitImageDepth(launch.depth, [&](auto element) {
        using T = decltype(element);
        if constexpr (sizeof(T) > 1) {
            // At exactly half size, every pixel has the same four taps.
            const device::ResizeJob& job = launch.job;
            const auto halves = [](const device::ResizeAxis& axis) {
                return axis.floatScale == 2 && axis.length == 2 * axis.outputs;
            };
            const int rows =
                halves(job.across) && halves(job.down) ? rowsOfPixelKernel(job, 2, sizeof(T)) : 0;
            if (rows != 0)
                return launchPixels<device::FloatInterpolation<T, device::HalvingArea>>(launch,
                                                                                        rows);
        }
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

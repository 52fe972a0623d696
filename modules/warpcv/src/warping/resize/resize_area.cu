// SPDX-License-Identifier: Apache-2.0
#include "device/sampling/cuda_interpolation.cuh"
#include "warping/resize/launch_resize.cuh"

namespace cv::warpcv::detail {

namespace {

/// At exactly half size, every pixel has the same four taps.
int rowsOfHalvingKernel(const device::ResizeJob& job, int elementBytes)
{
    const auto halves = [](const device::ResizeAxis& axis) {
        return axis.floatScale == 2 && axis.length == 2 * axis.outputs;
    };
    return halves(job.across) && halves(job.down) ? rowsOfPixelKernel(job, 2, elementBytes) : 0;
}

} // namespace

cudaError_t launchCudaArea(const ResizeLaunch& launch)
{
    using namespace device;
    return visitImageDepth(launch.depth, [&](auto element) {
        using T = decltype(element);
        if (const int rows = rowsOfHalvingKernel(launch.job, sizeof(T)))
            return launchPixels<FloatInterpolation<T, HalvingArea>>(launch, rows);
        if constexpr (sizeof(T) == 1) {
            const float scale = std::max(launch.job.across.floatScale, launch.job.down.floatScale);
            if (scale <= 4 && !launch.generic)
                return scale <= 2 ? launchInterpolation<FloatInterpolation<T, SmallArea<3>>,
                                                        Tuning::ByChannels>(launch)
                                  : launchInterpolation<FloatInterpolation<T, SmallArea<5>>,
                                                        Tuning::ByChannels>(launch);
        }
        return launchInterpolation<CudaArea<T>, Tuning::ByChannels>(launch);
    });
}

} // namespace cv::warpcv::detail

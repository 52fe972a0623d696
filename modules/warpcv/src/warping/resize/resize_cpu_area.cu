// SPDX-License-Identifier: Apache-2.0
#include "warping/resize/cpu_area_interpolation.cuh"
#include "warping/resize/launch_resize.cuh"

namespace cv::warpcv::detail {

cudaError_t launchCpuArea(const ResizeLaunch& launch)
{
    return visitImageDepth(launch.depth, [&](auto element) {
        using T = decltype(element);
        return launch.resampling == Resampling::CpuArea
                   ? launchInterpolation<device::CpuArea<T>, Tuning::Staged>(launch)
                   : launchInterpolation<device::CpuBlockMean<T>, Tuning::Staged>(launch);
    });
}

} // namespace cv::warpcv::detail

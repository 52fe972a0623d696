// SPDX-License-Identifier: Apache-2.0
#include "warping/cpu_area_filters.cuh"
#include "warping/resize_kernels.cuh"

namespace cv::warpcv::detail {

cudaError_t launchCpuArea(const ResizeLaunch& launch)
{
    return visitImageDepth(launch.depth, [&](auto element) {
        using T = decltype(element);
        return launch.resampling == Resampling::CpuArea
                   ? launchFilter<device::CpuArea<T>, Tuning::Staged>(launch)
                   : launchFilter<device::CpuBlockMean<T>, Tuning::Staged>(launch);
    });
}

} // namespace cv::warpcv::detail

// SPDX-License-Identifier: Apache-2.0
#include "warping/cpu_filters.cuh"
#include "warping/resize_kernels.cuh"

namespace cv::warpcv::detail {

cudaError_t launchCpuInterpolation(const ResizeLaunch& launch)
{
    return visitImageDepth(launch.depth, [&](auto element) {
        using namespace device;
        using T = decltype(element);
        if constexpr (std::is_integral_v<T>) {
            if (launch.resampling == Resampling::ExactLinear)
                return launchFilter<ExactLinear<T>, Tuning::Staged>(launch);
        }
        switch (launch.resampling) {
        case Resampling::CpuLinear:
            return launchFilter<CpuFilter<T, CpuLinear>, Tuning::Staged>(launch);
        case Resampling::CpuGrowingArea:
            return launchFilter<CpuFilter<T, CpuGrowingArea>, Tuning::Direct>(launch);
        case Resampling::CpuCubic:
            return launchFilter<CpuFilter<T, CpuCubic>, Tuning::Staged>(launch);
        default:
            return launchFilter<CpuFilter<T, CpuLanczos>, Tuning::Direct>(launch);
        }
    });
}

} // namespace cv::warpcv::detail

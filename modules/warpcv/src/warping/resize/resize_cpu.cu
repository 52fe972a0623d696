// SPDX-License-Identifier: Apache-2.0
#include "warping/resize/cpu_interpolation.cuh"
#include "warping/resize/launch_resize.cuh"

namespace cv::warpcv::detail {

cudaError_t launchCpuInterpolation(const ResizeLaunch& launch)
{
    return visitImageDepth(launch.depth, [&](auto element) {
        using namespace device;
        using T = decltype(element);
        if constexpr (std::is_integral_v<T>) {
            if (launch.resampling == Resampling::ExactLinear)
                return launchInterpolation<ExactLinear<T>, Tuning::Staged>(launch);
        }
        switch (launch.resampling) {
        case Resampling::CpuLinear:
            return launchInterpolation<CpuInterpolation<T, CpuLinear>, Tuning::Staged>(launch);
        case Resampling::CpuGrowingArea:
            return launchInterpolation<CpuInterpolation<T, CpuGrowingArea>, Tuning::Direct>(launch);
        case Resampling::CpuCubic:
            return launchInterpolation<CpuInterpolation<T, CpuCubic>, Tuning::Staged>(launch);
        default:
            return launchInterpolation<CpuInterpolation<T, CpuLanczos>, Tuning::Direct>(launch);
        }
    });
}

} // namespace cv::warpcv::detail

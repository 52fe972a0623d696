// SPDX-License-Identifier: Apache-2.0
#include "device/sampling/cuda_interpolation.cuh"
#include "warping/resize/launch_resize.cuh"

namespace cv::warpcv::detail {

cudaError_t launchPyramid(const ResizeLaunch& launch)
{
    const auto run = [&](auto element) {
        using namespace device;
        using T = decltype(element);
        // Bytes are halved by pyramid_down.cu, unless a test forbids it.
        constexpr Tuning kHalving = sizeof(T) == 1 ? Tuning::Staged : Tuning::ByChannels;
        return launch.resampling == Resampling::PyramidDown
                   ? launchTileOrPixels<FloatInterpolation<T, PyramidDown>, kHalving>(launch)
                   : launchTileOrPixels<FloatInterpolation<T, PyramidUp>, Tuning::ByChannels>(
                         launch);
    };
    return launch.depth == device::kDepth32S ? run(int32_t{}) : visitImageDepth(launch.depth, run);
}

} // namespace cv::warpcv::detail

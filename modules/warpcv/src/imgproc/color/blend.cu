// SPDX-License-Identifier: Apache-2.0
// Launches blendLinear: the mean of two images, with weights for each pixel.
#include "device/pointwise/blending.cuh"
#include "imgproc/color/color_launch.hpp"
#include "runtime/launch_fusible_map.cuh"
#include "runtime/visit_sizes.hpp"

namespace cv::warpcv::detail {

using namespace device;

cudaError_t launchBlend(const ColorLaunch& launch, const Plane& second, const Plane& weights,
                        const Plane& secondWeights)
{
    const Plane planes[] = {launch.src, second, weights, secondWeights, launch.dst};
    const auto run = [&](auto operation) {
        return launchFusibleMap(operation, planes, launch.src.cols, launch.src.rows, launch.stream);
    };
    return visitConstant<1, 2, 3, 4>(launch.srcChannels, [&](auto channels) {
        return launch.depth == DEPTH_8U ? run(WeightedMean<uint8_t, channels()>())
                                        : run(WeightedMean<float, channels()>());
    });
}

} // namespace cv::warpcv::detail

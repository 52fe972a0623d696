// SPDX-License-Identifier: Apache-2.0
#include "arithm/elementwise/elementwise_launch.hpp"
#include "device/pointwise/look_up.cuh"
#include "runtime/launch_fusible_map.cuh"
#include "runtime/visit_sizes.hpp"

namespace cv::warpcv::detail {

using namespace device;

cudaError_t launchLookUp(const PixelLaunch& launch, const uint8_t* table)
{
    const Plane planes[] = {launch.src, launch.dst};
    return visitPixelLayout(launch.depth, launch.channels, [&](auto entry, auto channels) {
        return launchFusibleMap(LookUp<decltype(entry), channels()>{table}, planes, launch.src.cols,
                                launch.src.rows, launch.stream);
    });
}

} // namespace cv::warpcv::detail

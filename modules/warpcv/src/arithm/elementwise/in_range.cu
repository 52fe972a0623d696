// SPDX-License-Identifier: Apache-2.0
// inRange compares the elements' bits, so that one kernel serves all depths of the same size.
#include "arithm/elementwise/elementwise_launch.hpp"
#include "device/pointwise/in_range.cuh"
#include "runtime/launch_fusible_map.cuh"
#include "runtime/visit_sizes.hpp"

namespace cv::warpcv::detail {

using namespace device;

cudaError_t launchInRange(const PixelLaunch& launch, const void* lower, const void* upper,
                          bool empty)
{
    const Plane planes[] = {launch.src, launch.dst};
    return visitPixelLayout(launch.depth, launch.channels, [&](auto bits, auto channels) {
        const InRange<decltype(bits), channels()> operation(launch.depth >= DEPTH_32F, lower, upper,
                                                            empty);
        return launchFusibleMap(operation, planes, launch.src.cols, launch.src.rows, launch.stream);
    });
}

} // namespace cv::warpcv::detail

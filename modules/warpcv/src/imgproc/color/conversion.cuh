// SPDX-License-Identifier: Apache-2.0
// Chooses and launches the kernel of a colour conversion.
#pragma once

#include "device/pointwise/byte_coded.cuh"
#include "imgproc/color/color_launch.hpp"
#include "runtime/launch_fusible_map.cuh"

namespace cv::warpcv::detail {

template <class Operation>
cudaError_t mapPixels(const Operation& operation, const ColorLaunch& launch)
{
    const device::Plane planes[] = {launch.src, launch.dst};
    return launchFusibleMap(operation, planes, launch.dst.cols, launch.dst.rows, launch.stream);
}

/// Calls `visit` with the constant 3 or 4.
template <class Visitor>
cudaError_t visitColorChannels(int channels, Visitor visit)
{
    return channels == 3 ? visit(std::integral_constant<int, 3>())
                         : visit(std::integral_constant<int, 4>());
}

/// Calls `visit` with an element of 8U, 16U or 32F.
template <class Visitor>
cudaError_t visitColorDepth(int depth, Visitor visit)
{
    return device::visitDepths<uint8_t, uint16_t, float>(depth, visit);
}

/// Direction is FromBgr or ToBgr.
template <template <class, class, int, int> class Direction, class T, class Conversion>
cudaError_t convertPixels(const Conversion& conversion, const ColorLaunch& launch)
{
    return visitColorChannels(launch.srcChannels, [&](auto in) {
        return visitColorChannels(launch.dstChannels, [&](auto out) {
            using Operation = Direction<Conversion, T, decltype(in)::value, decltype(out)::value>;
            return mapPixels(Operation{conversion, launch.rgb}, launch);
        });
    });
}

/// Converts from BGR with a functor that takes values from 0 to 1. The image is 32F or 8U. For 8U,
/// `coding` says how the other colour space's channels are stored in bytes.
template <class Conversion>
cudaError_t convertFromUnitBgr(const Conversion& conversion, const device::ByteCoding& coding,
                               const ColorLaunch& launch)
{
    using namespace device;
    return launch.depth == DEPTH_32F
               ? convertPixels<FromBgr, float>(conversion, launch)
               : convertPixels<FromBgr, uint8_t>(ByteCoded(conversion, kUnitRange, coding), launch);
}

template <class Conversion>
cudaError_t convertToUnitBgr(const Conversion& conversion, const device::ByteCoding& coding,
                             const ColorLaunch& launch)
{
    using namespace device;
    return launch.depth == DEPTH_32F
               ? convertPixels<ToBgr, float>(conversion, launch)
               : convertPixels<ToBgr, uint8_t>(ByteCoded(conversion, coding, kUnitRange), launch);
}

} // namespace cv::warpcv::detail

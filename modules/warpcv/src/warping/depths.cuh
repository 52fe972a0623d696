// SPDX-License-Identifier: Apache-2.0
// From a run-time type to a kernel's template arguments.
#pragma once

#include "device/elements.cuh"
#include "device/image.hpp"

namespace cv::warpcv::detail {

template <class T>
constexpr bool kIsCommonElement = std::is_same_v<T, uint8_t> || std::is_same_v<T, float>;

/// Calls `visit` with an element of 8U, 16U, 16S, 16F or 32F.
template <class Visitor>
cudaError_t visitImageDepth(int depth, Visitor visit)
{
    switch (depth) {
    case DEPTH_8U:
        return visit(uint8_t{});
    case DEPTH_16U:
        return visit(uint16_t{});
    case device::kDepth16S:
        return visit(int16_t{});
    case DEPTH_16F:
        return visit(__half{});
    default:
        return visit(float{});
    }
}

using AnyChannels = std::integral_constant<int, 0>;

/// Calls `visit` with the constant 1, 3 or 4, or with AnyChannels.
template <class Visitor>
cudaError_t visitChannels(int channels, Visitor visit)
{
    switch (channels) {
    case 1:
        return visit(std::integral_constant<int, 1>());
    case 3:
        return visit(std::integral_constant<int, 3>());
    case 4:
        return visit(std::integral_constant<int, 4>());
    default:
        return visit(AnyChannels());
    }
}

} // namespace cv::warpcv::detail

// SPDX-License-Identifier: Apache-2.0
// Dispatches from a run-time depth or channel count to a kernel's template arguments.
#pragma once

#include "device/core/image.hpp"
#include "device/core/rounding.cuh"

namespace cv::warpcv::detail {

template <class T>
constexpr bool kIsCommonElement = std::is_same_v<T, uint8_t> || std::is_same_v<T, float>;

/// Calls `visit` with an element of 8U, 16U, 16S, 16F or 32F.
template <class Visitor>
cudaError_t visitImageDepth(int depth, Visitor visit)
{
    return device::visitDepths<uint8_t, uint16_t, int16_t, __half, float>(depth, visit);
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

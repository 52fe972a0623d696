// SPDX-License-Identifier: Apache-2.0
// Dispatch from a run-time size to a kernel's template argument.
#pragma once

#include "device/core/operands.hpp"

#include <type_traits>

namespace cv::warpcv::detail {

/// Calls `visit` with whichever of the constants equals `value`, or else with the last.
template <int First, int... Others, class Visitor>
cudaError_t visitConstant(int value, Visitor visit)
{
    if constexpr (sizeof...(Others) != 0) {
        if (value != First)
            return visitConstant<Others...>(value, visit);
    }
    return visit(std::integral_constant<int, First>());
}

/// Calls `visit` with an unsigned integer of the size of that depth's elements.
template <class Visitor>
cudaError_t visitElementSize(int depth, Visitor visit)
{
    switch (device::sizeShift(depth)) {
    case 0:
        return visit(uint8_t{});
    case 1:
        return visit(uint16_t{});
    case 2:
        return visit(uint32_t{});
    default:
        return visit(uint64_t{});
    }
}

/// Like visitElementSize, with the channel count (1 to 4) as a constant second argument.
template <class Visitor>
cudaError_t visitPixelLayout(int depth, int channels, Visitor visit)
{
    return visitElementSize(depth, [&](auto element) {
        return visitConstant<1, 2, 3, 4>(channels,
                                         [&](auto count) { return visit(element, count); });
    });
}

/// Calls `visit` with `pixelBytes` as a constant. The pixel has 1 to 4 channels of any depth.
template <class Visitor>
cudaError_t visitPixelBytes(int pixelBytes, Visitor visit)
{
    return visitConstant<1, 2, 3, 4, 6, 8, 12, 16, 24, 32>(pixelBytes, visit);
}

} // namespace cv::warpcv::detail

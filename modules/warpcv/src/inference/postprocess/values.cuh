// SPDX-License-Identifier: Apache-2.0
// Reads a network's output.
#pragma once

#include "device/core/memory.cuh"
#include "device/core/rounding.cuh"
#include "inference/postprocess/postprocess_launch.hpp"

namespace cv::warpcv::device {

/// The type that holds the bits of a 32F value, or of a 16F or 16BF one.
template <bool IsFloat32>
using ValueBits = std::conditional_t<IsFloat32, uint32_t, uint16_t>;

/// There is no branch between the two 16-bit types, so that a loop's loads can be in flight
/// together.
template <bool IsFloat32>
__device__ __forceinline__ float valueOf(uint32_t bits, int depth)
{
    if constexpr (IsFloat32) {
        return __uint_as_float(bits);
    } else {
        const float asHalf = __half2float(__ushort_as_half(static_cast<uint16_t>(bits)));
        return depth == DEPTH_16F ? asHalf : __uint_as_float(bits << 16);
    }
}

template <bool IsFloat32>
__device__ __forceinline__ float loadValue(const uint8_t* address, int depth)
{
    return valueOf<IsFloat32>(load<ValueBits<IsFloat32>>(address), depth);
}

__device__ __forceinline__ float loadValue(const uint8_t* address, int depth)
{
    return depth == DEPTH_32F ? loadValue<true>(address, depth) : loadValue<false>(address, depth);
}

__device__ __forceinline__ const uint8_t* anchorOf(const detail::Head& head, unsigned image,
                                                   unsigned anchor)
{
    return head.data + image * head.imageStep + anchor * head.anchorStep;
}

/// A box as a head stores it: (x, y) is its centre.
struct alignas(16) Box {
    float x, y, width, height;
};

__device__ __forceinline__ Box boxOf(const detail::Head& head, const uint8_t* anchor)
{
    const auto value = [&](int i) { return loadValue(anchor + i * head.valueStep, head.depth); };
    return {value(0), value(1), value(2), value(3)};
}

} // namespace cv::warpcv::device

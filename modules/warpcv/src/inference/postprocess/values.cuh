// SPDX-License-Identifier: Apache-2.0
// Reads a network's output, and stores the classes that are made from it.
#pragma once

#include "device/core/memory.cuh"
#include "device/core/rounding.cuh"
#include "inference/postprocess/postprocess_launch.hpp"

namespace cv::warpcv::device {

/// Loads a 32F, 16F or 16BF value. There is no branch between the two 16-bit types, so that a
/// loop's loads can be in flight together.
template <bool IsFloat32>
__device__ __forceinline__ float loadValue(const uint8_t* address, int depth)
{
    if constexpr (IsFloat32) {
        return load<float>(address);
    } else {
        const auto bits = load<uint16_t>(address);
        const float asHalf = __half2float(__ushort_as_half(bits));
        return depth == DEPTH_16F ? asHalf : __uint_as_float(uint32_t{bits} << 16);
    }
}

__device__ __forceinline__ float loadValue(const uint8_t* address, int depth)
{
    return depth == DEPTH_32F ? loadValue<true>(address, depth) : loadValue<false>(address, depth);
}

/// Stores pixel `x` of a row of a class map, whose depth is 8U or 16U.
__device__ __forceinline__ void storeClass(uint8_t* row, unsigned x, int depth, int chosen)
{
    if (depth == DEPTH_8U)
        store(row + x, static_cast<uint8_t>(chosen));
    else
        store(row + size_t{x} * 2, static_cast<uint16_t>(chosen));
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

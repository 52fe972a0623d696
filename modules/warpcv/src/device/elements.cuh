// SPDX-License-Identifier: Apache-2.0
// Element types, and their conversions to and from float.
#pragma once

#include "opencv2/warpcv/types.hpp"

#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <cstdint>
#include <type_traits>

namespace cv::warpcv::device {

/// As a template argument: the depth is known only at run time.
constexpr int kAnyDepth = -1;

/// Lets one body serve both a specialised kernel, where the switch folds away, and a generic one.
template <int Depth>
__device__ __forceinline__ int knownDepth(int runTimeDepth)
{
    return Depth == kAnyDepth ? runTimeDepth : Depth;
}

/// Calls `visit` with a value of the C++ type that stores `depth`.
template <class Visitor>
__device__ __forceinline__ void visitDepth(int depth, Visitor visit)
{
    switch (depth) {
    case DEPTH_8U:
        return visit(uint8_t{});
    case DEPTH_8S:
        return visit(int8_t{});
    case DEPTH_16U:
        return visit(uint16_t{});
    case DEPTH_16F:
        return visit(__half{});
    case DEPTH_16BF:
        return visit(__nv_bfloat16{});
    default:
        return visit(float{});
    }
}

/// Rounds to the nearest value, ties to even. Integers saturate, and NaN becomes 0.
template <class T>
__device__ __forceinline__ T roundTo(float value)
{
    if constexpr (std::is_same_v<T, __half>) {
        return __float2half_rn(value);
    } else if constexpr (std::is_same_v<T, __nv_bfloat16>) {
        return __float2bfloat16_rn(value);
    } else if constexpr (std::is_integral_v<T>) {
        constexpr int kLevels = 1 << (8 * sizeof(T));
        constexpr int kLowest = std::is_signed_v<T> ? -kLevels / 2 : 0;
        return static_cast<T>(min(max(__float2int_rn(value), kLowest), kLowest + kLevels - 1));
    } else {
        return value;
    }
}

/// The channels of one pixel on its way through a kernel.
template <int Channels>
struct Pixel {
    float channel[Channels];
};

} // namespace cv::warpcv::device

// SPDX-License-Identifier: Apache-2.0
// Dispatch from a run-time depth to the C++ type of its elements.
#pragma once

#include "device/core/image.hpp"

#ifndef __CUDACC_RTC__
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#endif

namespace cv::warpcv::device {

/// As a template argument, this means that the depth is known only at run time.
constexpr int kAnyDepth = -1;

/// Lets one body serve a generic kernel and a specialised one, whose switch is optimised away.
template <int Depth>
__device__ __forceinline__ int knownDepth(int runTimeDepth)
{
    return Depth == kAnyDepth ? runTimeDepth : Depth;
}

/// The depth whose elements have type T.
template <class T>
inline constexpr int kDepthOf = kAnyDepth;
template <>
inline constexpr int kDepthOf<uint8_t> = DEPTH_8U;
template <>
inline constexpr int kDepthOf<int8_t> = DEPTH_8S;
template <>
inline constexpr int kDepthOf<uint16_t> = DEPTH_16U;
template <>
inline constexpr int kDepthOf<int16_t> = kDepth16S;
template <>
inline constexpr int kDepthOf<int32_t> = kDepth32S;
template <>
inline constexpr int kDepthOf<float> = DEPTH_32F;
template <>
inline constexpr int kDepthOf<double> = kDepth64F;
template <>
inline constexpr int kDepthOf<__half> = DEPTH_16F;
template <>
inline constexpr int kDepthOf<__nv_bfloat16> = DEPTH_16BF;

template <int Depth, class First, class... Others>
__device__ auto elementAmong()
{
    if constexpr (kDepthOf<First> == Depth)
        return First{};
    else
        return elementAmong<Depth, Others...>();
}

/// The type of an image's elements.
template <int Depth>
using ElementOf = decltype(elementAmong<Depth, uint8_t, int8_t, uint16_t, int16_t, int32_t, float,
                                        double, __half>());

/// Calls `visit` with a value of whichever of the types stores `depth`, which must be one of them.
/// The host uses it to choose a kernel, and a generic kernel to choose a branch.
#pragma nv_exec_check_disable
template <class First, class... Others, class Visitor>
__host__ __device__ __forceinline__ auto visitDepths(int depth, const Visitor& visit)
{
    static_assert(kDepthOf<First> != kAnyDepth);
    if constexpr (sizeof...(Others) != 0) {
        if (depth != kDepthOf<First>)
            return visitDepths<Others...>(depth, visit);
    }
    return visit(First{});
}

/// visitDepths over every ElementDepth, which are the depths that a blob can have.
template <class Visitor>
__device__ __forceinline__ void visitBlobDepth(int depth, Visitor visit)
{
    visitDepths<uint8_t, int8_t, uint16_t, __half, __nv_bfloat16, float>(depth, visit);
}

} // namespace cv::warpcv::device

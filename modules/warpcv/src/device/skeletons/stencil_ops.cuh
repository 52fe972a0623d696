// SPDX-License-Identifier: Apache-2.0
// The operations that combine a stencil's taps.
#pragma once

#include "device/core/depths.cuh"
#include "device/skeletons/stencil_args.hpp"

namespace cv::warpcv::device {

/// The identity of the operation. NaN serves for Minimum and Maximum because they ignore it.
template <StencilOp Kind>
__device__ __forceinline__ float stencilIdentity()
{
    return Kind == StencilOp::Minimum || Kind == StencilOp::Maximum ? NAN : 0;
}

template <StencilOp Kind, class Number>
__device__ __forceinline__ Number combineTap(Number result, Number value, Number weight = 1)
{
    if constexpr (Kind == StencilOp::Weighted)
        return std::fma(weight, value, result);
    else if constexpr (Kind == StencilOp::Sum)
        return result + value;
    else if constexpr (Kind == StencilOp::Minimum)
        return Minimum()(result, value);
    else
        return Maximum()(result, value);
}

} // namespace cv::warpcv::device

// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "device/skeletons/stencil_args.hpp"

#include <type_traits>

namespace cv::warpcv::detail {

/// Calls `visit` with `op` as a compile-time constant.
template <class Visitor>
cudaError_t visitStencilOp(device::StencilOp op, Visitor visit)
{
    using device::StencilOp;
    switch (op) {
    case StencilOp::Weighted:
        return visit(std::integral_constant<StencilOp, StencilOp::Weighted>());
    case StencilOp::Sum:
        return visit(std::integral_constant<StencilOp, StencilOp::Sum>());
    case StencilOp::Minimum:
        return visit(std::integral_constant<StencilOp, StencilOp::Minimum>());
    default:
        return visit(std::integral_constant<StencilOp, StencilOp::Maximum>());
    }
}

} // namespace cv::warpcv::detail

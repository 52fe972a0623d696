// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "device/stencil_args.hpp"

#include <type_traits>

namespace cv::warpcv::detail {

/// Calls `visit` with the fold as a constant.
template <class Visitor>
cudaError_t visitFold(device::Fold fold, Visitor visit)
{
    using device::Fold;
    switch (fold) {
    case Fold::Weighted:
        return visit(std::integral_constant<Fold, Fold::Weighted>());
    case Fold::Sum:
        return visit(std::integral_constant<Fold, Fold::Sum>());
    case Fold::Least:
        return visit(std::integral_constant<Fold, Fold::Least>());
    default:
        return visit(std::integral_constant<Fold, Fold::Greatest>());
    }
}

} // namespace cv::warpcv::detail

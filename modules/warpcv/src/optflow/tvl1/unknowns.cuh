// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "optflow/pixels.cuh"
#include "optflow/tvl1/tvl1_args.hpp"

namespace cv::warpcv::device {

constexpr int kPlanesPerUnknown = 3;

__device__ __forceinline__ unsigned currentSet(const detail::Unknowns& state)
{
    const unsigned solved =
        state.control != nullptr
            ? load<unsigned>(state.control + offsetof(detail::SolveControl, current))
            : 0;
    return state.flipped ? solved ^ 1 : solved;
}

} // namespace cv::warpcv::device

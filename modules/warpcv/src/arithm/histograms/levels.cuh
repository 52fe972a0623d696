// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "arithm/histograms/histograms_launch.hpp"
#include "device/core/memory.cuh"

namespace cv::warpcv::detail {

/// Whether any bin edge is NaN or below the one before it. Every thread of the block must call
/// this.
template <class Level>
__device__ bool levelsDecrease(const Bins& bins)
{
    if (bins.levels == nullptr)
        return false;
    bool decreases = false;
    for (unsigned i = threadIdx.x; i < static_cast<unsigned>(bins.size); i += blockDim.x)
        decreases = decreases || !(device::loadAt<Level>(bins.levels, i) <=
                                   device::loadAt<Level>(bins.levels, i + 1));
    return __syncthreads_count(decreases ? 1 : 0) != 0;
}

} // namespace cv::warpcv::detail

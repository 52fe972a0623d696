// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "device/memory.cuh"
#include "histograms/kernels.hpp"

namespace cv::warpcv::detail {

/// For the whole block: whether a level is below the one before it, or is NaN.
template <class Level>
__device__ bool levelsFall(const Bins& bins)
{
    if (bins.levels == nullptr)
        return false;
    bool falls = false;
    for (unsigned i = threadIdx.x; i < static_cast<unsigned>(bins.size); i += blockDim.x)
        falls = falls || !(device::loadAt<Level>(bins.levels, i) <=
                           device::loadAt<Level>(bins.levels, i + 1));
    return __syncthreads_count(falls ? 1 : 0) != 0;
}

} // namespace cv::warpcv::detail

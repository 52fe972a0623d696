// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "device/core/array.cuh"
#include "training/jpeg/jpeg_args.hpp"

namespace cv::warpcv::detail {

template <class Job>
__device__ __forceinline__ Job jobAt(const uint8_t* jobs, unsigned index)
{
    return device::loadAligned<Job, alignof(Job)>(jobs + index * sizeof(Job));
}

/// The job that owns this block's tile.
template <class Job>
__device__ __forceinline__ Job jobOfTile(const TiledJobs& list)
{
    int first = 0;
    for (int end = list.count; end - first > 1;) {
        const int middle = (first + end) / 2;
        if (device::load<unsigned>(list.jobs + middle * sizeof(Job)) <= blockIdx.x)
            first = middle;
        else
            end = middle;
    }
    return jobAt<Job>(list.jobs, first);
}

} // namespace cv::warpcv::detail

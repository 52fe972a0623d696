// SPDX-License-Identifier: Apache-2.0
// The gathering skeleton as a kernel.
#pragma once

#include "device/gather.cuh"
#include "runtime/launch.cuh"
#include "warping/warp_kernels.hpp"

namespace cv::warpcv::detail {

template <class T, int Channels, int Taps>
__global__ void __launch_bounds__(device::kMaxGatherThreads, Taps == 4 ? 2 : 4)
    gatherKernel(const __grid_constant__ device::GatherJob job)
{
    device::gatherTile<T, Channels, Taps>(job);
}

template <class T, int Channels>
cudaError_t launchGather(const WarpLaunch& request)
{
    const auto& [job, depth, taps, shape, stream] = request;
    if (taps == 1)
        return detail::launch<gatherKernel<T, Channels, 1>>(shape, stream, job);
    return taps == 2 ? detail::launch<gatherKernel<T, Channels, 2>>(shape, stream, job)
                     : detail::launch<gatherKernel<T, Channels, 4>>(shape, stream, job);
}

template <class T>
cudaError_t launchSpecialisedGather(const WarpLaunch& request)
{
    if (request.job.channels == 1)
        return launchGather<T, 1>(request);
    return request.job.channels == 3 ? launchGather<T, 3>(request) : launchGather<T, 4>(request);
}

} // namespace cv::warpcv::detail

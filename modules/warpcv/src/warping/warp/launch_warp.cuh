// SPDX-License-Identifier: Apache-2.0
// Wraps gather.cuh's skeleton in a kernel, and selects its template arguments.
#pragma once

#include "device/fusion/sampler_stages.cuh"
#include "runtime/launch.cuh"
#include "warping/warp/gather.cuh"
#include "warping/warp/warp_launch.hpp"

namespace cv::warpcv::detail {

constexpr int residentGatherBlocks(int taps, bool stagesMaps)
{
    if (taps == 4)
        return 4;
    return stagesMaps ? 6 : 8;
}

template <class T, int Channels, int Taps, bool StagesMaps>
__global__ void __launch_bounds__(device::kMaxGatherThreads, residentGatherBlocks(Taps, StagesMaps))
    gatherKernel(const __grid_constant__ device::GatherJob job)
{
    device::gatherTile<T, Channels, Taps, StagesMaps>(job);
}

template <class T, int Channels, int Taps>
cudaError_t launchGatherOf(const WarpLaunch& request)
{
    const device::GatherJob& job = request.job;
    const size_t elements = static_cast<size_t>(job.dst.cols) * job.dst.rows * job.channels;
    if (isRecording() && isWorthFusing(Taps * Taps, elements)) {
        Stage stage(StageKind::Sampler);
        stage.addOutput(job.dst, elements * sizeof(T));
        offer(stage, device::SamplerStage<device::GatherSampler<T, Channels, Taps>>{{job}});
    }
    if constexpr (Channels != 0) {
        if (job.stagingRows != 0 && job.positions.kind == device::Positions::Kind::Maps)
            return detail::launch<gatherKernel<T, Channels, Taps, true>>(request.shape,
                                                                         request.stream, job);
    }
    return detail::launch<gatherKernel<T, Channels, Taps, false>>(request.shape, request.stream,
                                                                  job);
}

template <class T, int Channels>
cudaError_t launchGather(const WarpLaunch& request)
{
    if (request.taps == 1)
        return launchGatherOf<T, Channels, 1>(request);
    return request.taps == 2 ? launchGatherOf<T, Channels, 2>(request)
                             : launchGatherOf<T, Channels, 4>(request);
}

template <class T>
cudaError_t launchSpecialisedGather(const WarpLaunch& request)
{
    if (request.job.channels == 1)
        return launchGather<T, 1>(request);
    return request.job.channels == 3 ? launchGather<T, 3>(request) : launchGather<T, 4>(request);
}

} // namespace cv::warpcv::detail

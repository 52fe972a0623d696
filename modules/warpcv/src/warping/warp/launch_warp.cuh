// SPDX-License-Identifier: Apache-2.0
// Wraps gather.cuh's skeleton in a kernel, and selects its template arguments.
#pragma once

#include "device/fusion/sampler_stages.cuh"
#include "runtime/launch.cuh"
#include "runtime/visit_sizes.hpp"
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
__global__ void __launch_bounds__(device::kDirectGatherThreads, Channels == 0 && Taps == 4 ? 2 : 0)
    directGatherKernel(const __grid_constant__ device::GatherJob job)
{
    const device::Window tile = device::gatherTileOf(job);
    if (tile.rows > 0)
        device::DirectGather<T, Channels, Taps>(job).run(tile);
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
    if constexpr (Channels != 0 && device::canStageWarp(sizeof(T), Channels)) {
        if (job.stagingRows != 0)
            return job.positions.kind == device::Positions::Kind::Maps
                       ? detail::launch<gatherKernel<T, Channels, Taps, Taps != 1>>(
                             request.shape, request.stream, job)
                       : detail::launch<gatherKernel<T, Channels, Taps, false>>(
                             request.shape, request.stream, job);
    }
    return detail::launch<directGatherKernel<T, Channels, Taps>>(request.shape, request.stream,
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
    const auto run = [&](auto channels) { return launchGather<T, channels()>(request); };
    if constexpr (sizeof(T) == 2)
        return visitConstant<1, 3, 4>(request.job.channels, run);
    else
        return visitConstant<1, 2, 3, 4>(request.job.channels, run);
}

} // namespace cv::warpcv::detail

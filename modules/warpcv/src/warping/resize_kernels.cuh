// SPDX-License-Identifier: Apache-2.0
// The separable skeleton as a kernel, and the choice among a filter's instances of it.
#pragma once

#include "device/separable.cuh"
#include "runtime/launch.cuh"
#include "warping/depths.cuh"
#include "warping/resize_kernels.hpp"

namespace cv::warpcv::detail {

template <class Filter, int Channels, bool Staged>
__global__ void __launch_bounds__(device::kMaxSeparableThreads, 1)
    separableKernel(const __grid_constant__ device::SeparableJob job)
{
    device::SeparableTile<Filter, Channels, Staged>(job).run();
}

/// How many kernels a filter is worth.
enum class Tuning {
    Direct,
    Staged,     ///< Also a staged one, for 8U and 32F.
    ByChannels, ///< Staged for every depth, and one for each usual number of 8U channels.
};

template <class Filter, Tuning Level>
cudaError_t launchFilter(const ResizeLaunch& request)
{
    using T = typename Filter::Element;
    constexpr bool kCanStage =
        Level == Tuning::ByChannels || (Level == Tuning::Staged && kIsCommonElement<T>);
    device::SeparableJob job = request.job;
    const SeparablePlan plan = planSeparable(job, Filter::kTaps, sizeof(T), kCanStage);
    const auto run = [&](auto channels, auto staged) {
        return detail::launch<separableKernel<Filter, channels(), staged()>>(plan.shape,
                                                                             request.stream, job);
    };
    if constexpr (Level == Tuning::ByChannels && sizeof(T) == 1) {
        if (plan.staged && plan.specialised)
            return visitChannels(job.channels,
                                 [&](auto channels) { return run(channels, std::true_type()); });
    }
    if constexpr (kCanStage) {
        if (plan.staged)
            return run(AnyChannels(), std::true_type());
    }
    return run(AnyChannels(), std::false_type());
}

} // namespace cv::warpcv::detail

// SPDX-License-Identifier: Apache-2.0
// Wraps resize_tile.cuh's skeleton in a kernel, and chooses among an interpolation's instances.
#pragma once

#include "device/fusion/sampler_stages.cuh"
#include "runtime/launch.cuh"
#include "runtime/visit_sizes.hpp"
#include "warping/resize/resize_launch.hpp"
#include "warping/resize/resize_pixels.cuh"
#include "warping/resize/resize_tile.cuh"
#include "warping/visit_types.cuh"

namespace cv::warpcv::detail {

template <class Interpolation, int Channels, bool Staged>
__global__ void __launch_bounds__(device::kMaxResizeThreads, 1)
    resizeKernel(const __grid_constant__ device::ResizeJob job)
{
    device::ResizeTile<Interpolation, Channels, Staged>(job).run();
}

template <class Interpolation, int Channels, int Rows>
__global__ void __launch_bounds__(device::kMaxResizeThreads)
    resizePixelsKernel(const __grid_constant__ device::ResizeJob job)
{
    device::resizePixels<Interpolation, Channels, Rows>(job);
}

/// Which kernels are compiled for an interpolation, besides the direct one that all have.
enum class Tuning {
    Direct,
    Staged,     ///< A staged kernel for 8U and 32F.
    ByChannels, ///< A staged kernel for every depth, and one each for 8UC1, 8UC3 and 8UC4.
};

template <class Interpolation, Tuning Level>
cudaError_t launchInterpolation(const ResizeLaunch& request)
{
    using T = typename Interpolation::Element;
    constexpr bool kCanStage =
        Level == Tuning::ByChannels || (Level == Tuning::Staged && kIsCommonElement<T>);
    device::ResizeJob job = request.job;
    const ResizePlan plan =
        planResize(job, Interpolation::kTaps, sizeof(T), kCanStage, deviceFacts());
    const auto run = [&](auto channels, auto staged) {
        return detail::launch<resizeKernel<Interpolation, channels(), staged()>>(
            plan.shape, request.stream, job);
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

/// `rows` is from rowsOfPixelKernel.
template <class Interpolation>
cudaError_t launchPixels(const ResizeLaunch& request, int rows)
{
    using T = typename Interpolation::Element;
    const device::ResizeJob& job = request.job;
    const LaunchShape shape =
        shapeForRuns(job.dst.cols, divideUp(job.dst.rows, rows), device::kMaxResizeThreads);
    return visitConstant<1, 2, 3, 4>(job.channels, [&](auto channels) {
        constexpr int kChannels = decltype(channels)::value;
        constexpr int kRows = device::mostPixelRows(Interpolation::kTaps, kChannels * sizeof(T));
        return rows == 1 ? detail::launch<resizePixelsKernel<Interpolation, kChannels, 1>>(
                               shape, request.stream, job)
                         : detail::launch<resizePixelsKernel<Interpolation, kChannels, kRows>>(
                               shape, request.stream, job);
    });
}

/// Like launchInterpolation, but with a thread for each pixel where that is faster.
template <class Interpolation, Tuning Level>
cudaError_t launchTileOrPixels(const ResizeLaunch& request)
{
    const int rows = rowsOfPixelKernel(request.job, Interpolation::kTaps,
                                       sizeof(typename Interpolation::Element));
    return rows == 0 ? launchInterpolation<Interpolation, Level>(request)
                     : launchPixels<Interpolation>(request, rows);
}

/// launchTileOrPixels for one of device/sampling, which a Fusion scope can therefore fuse.
template <class Interpolation, Tuning Level>
cudaError_t launchFusibleInterpolation(const ResizeLaunch& request)
{
    const device::Image& dst = request.job.dst;
    const size_t elements = static_cast<size_t>(dst.cols) * dst.rows * request.job.channels;
    if (isRecording() && isWorthFusing(Interpolation::kTaps * Interpolation::kTaps, elements)) {
        Stage stage(StageKind::Sampler);
        stage.addOutput(dst, elements * sizeof(typename Interpolation::Element));
        offer(stage, device::SamplerStage<device::ResizeSampler<Interpolation>>{{request.job}});
    }
    return launchTileOrPixels<Interpolation, Level>(request);
}

} // namespace cv::warpcv::detail

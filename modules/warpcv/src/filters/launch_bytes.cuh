// SPDX-License-Identifier: Apache-2.0
// The kernel and launch of the skeleton in byte_stencil.cuh.
#pragma once

#include "filters/byte_stencil.cuh"
#include "filters/filters_launch.hpp"
#include "runtime/launch.cuh"
#include "runtime/visit_sizes.hpp"

namespace cv::warpcv::detail {

template <class Stencil>
__global__ void __launch_bounds__(256, 2)
    byteStencilKernel(const __grid_constant__ device::ByteStencilJob job)
{
    Stencil::run(job);
}

/// Launches the kernel of `Rule<Side, Options...>` for the job's side and channels.
template <template <int, class...> class Rule, class... Options>
cudaError_t launchByteRule(const device::ByteStencilJob& job, int blockHeight, cudaStream_t stream)
{
    const device::Neighbourhood& around = job.around;
    const int rows = blockHeight * device::ByteStencilJob::kRowsPerThread;
    return visitConstant<3, 5>(around.cols, [&](auto side) {
        using SizedRule = Rule<decltype(side)::value, Options...>;
        return visitConstant<1, 3, 4>(around.channels, [&](auto channels) {
            using Stencil = device::ByteStencil<SizedRule, decltype(channels)::value>;
            const LaunchShape shape{
                gridOf(divideUp(around.rowElements() + Stencil::alignmentShift(around.dst),
                                Stencil::kTileBytes),
                       divideUp(around.src.rows, rows)),
                dim3(device::kWarpLanes, blockHeight),
                size_t{Stencil::kStagedStep} * (rows + around.rows - 1)};
            return launch<byteStencilKernel<Stencil>>(shape, stream, job);
        });
    });
}

} // namespace cv::warpcv::detail

// SPDX-License-Identifier: Apache-2.0
// The kernel and launch of the reduce skeleton, and helpers that its reductions share.
#pragma once

#include "device/skeletons/reduce.cuh"
#include "runtime/device_facts.hpp"
#include "runtime/launch.cuh"
#include "runtime/reduce_launch.hpp"

namespace cv::warpcv::detail {

/// With doubles or a second image, a run takes too many registers for two blocks.
template <class Run>
constexpr int kResidentReduceBlocks = sizeof(Run) > 96 ? 1 : kReduceBlocksPerProcessor;

template <class Reduction, class Run>
__global__ void __launch_bounds__(device::kMaxReduceThreads, kResidentReduceBlocks<Run>)
    reduceKernel(const __grid_constant__ device::ReduceJob<Reduction> job)
{
    device::reduce<Run>(job);
}

/// Fills in the input's run counts, and returns a grid whose blocks are all resident at once.
template <class Run>
LaunchShape planRuns(device::ReduceInput& input, bool oneBlock)
{
    constexpr int kThreads = device::kMaxReduceThreads;
    input.runsPerRow = divideUp(input.count, Run::kLength);
    input.runs = input.runsPerRow * input.rows;
    const unsigned maxBlocks =
        std::min(kResidentReduceBlocks<Run> * deviceFacts().processors, kThreads);
    return {oneBlock ? 1 : std::min((input.runs - 1) / kThreads + 1, maxBlocks),
            std::max(nextPowerOfTwo(input.runs, kThreads), device::kWarpLanes), 0};
}

template <class Run, class Reduction>
cudaError_t launchWithRuns(const ReduceLaunch& request, const Reduction& reduction)
{
    using State = typename Reduction::State;
    static_assert(sizeof(State) <= device::kMaxReduceStateBytes);
    device::ReduceJob<Reduction> job{request.input, request.scratch, reduction};
    LaunchShape shape = planRuns<Run>(job.input, job.scratch.states == nullptr);
    shape.sharedBytes = shape.block.x * sizeof(State);
    return detail::launch<reduceKernel<Reduction, Run>>(shape, request.stream, job);
}

/// Only integers have long runs. Their reductions are exact, so a light kernel gives the same
/// result.
template <class Reduction>
cudaError_t launchReduction(const ReduceLaunch& request, const Reduction& reduction)
{
    using Run = typename Reduction::Run;
    constexpr double kLightWaves = 0.5;
    const double shortRuns =
        1.0 * divideUp(request.input.count, Run::Short::kLength) * request.input.rows;
    return Run::kLength != Run::Short::kLength && suitsLightKernel(shortRuns, kLightWaves)
               ? launchWithRuns<typename Run::Short>(request, reduction)
               : launchWithRuns<Run>(request, reduction);
}

/// Calls `visit` with the element type to compile for: uint8_t, or the narrowest AnyElement that
/// serves. Set `wideFor32S` if 32S elements need doubles, as they do to be compared exactly.
template <class Visitor>
cudaError_t visitReduced(const ReduceLaunch& request, bool wideFor32S, Visitor visit)
{
    const int depth = request.input.first.depth;
    if (depth == device::kDepth64F || (wideFor32S && depth == device::kDepth32S))
        return visit(device::AnyElement<double>());
    return depth == DEPTH_8U && !request.generic ? visit(uint8_t{})
                                                 : visit(device::AnyElement<float>());
}

} // namespace cv::warpcv::detail

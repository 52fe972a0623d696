// SPDX-License-Identifier: Apache-2.0
// Launches the sums, sums of squares and counts.
#include "arithm/reduce/reductions_launch.hpp"
#include "device/fusion/reduction_stage.cuh"
#include "runtime/fusion/stage.hpp"
#include "runtime/launch_reduce.cuh"
#include "runtime/visit_sizes.hpp"

namespace cv::warpcv::detail {
namespace {

using namespace device;

/// A fused kernel adds in another order, so this is only for a reduction that does not round.
template <class Reduction>
cudaError_t launchExact(const ReduceLaunch& launch, const Reduction& reduction)
{
    const ReduceInput& input = launch.input;
    // Two channels use four accumulators, which a fused kernel's shortest run would not fill.
    if (isRecording() && input.mask.data == nullptr && launch.channels != 2 &&
        launch.scratch.states != nullptr && int64_t{input.count} * input.rows <= INT_MAX) {
        Stage stage(StageKind::Reduction, {input.first.depth});
        stage.addInput(input.first, input.count, input.rows);
        stage.sharedBytes = sizeof(typename Reduction::State);
        offer(stage, ReductionStage<Reduction>{launch.scratch, reduction});
    }
    return launchReduction(launch, reduction);
}

bool sumsWordsAsIntegers(const ReduceLaunch& launch)
{
    const ReduceInput& input = launch.input;
    return (input.first.depth == DEPTH_16U || input.first.depth == kDepth16S) && !launch.generic &&
           int64_t{input.count} * input.rows <= INT_MAX;
}

bool isExact(const ReduceLaunch& launch)
{
    return launch.input.first.depth <= DEPTH_8S || sumsWordsAsIntegers(launch);
}

} // namespace

cudaError_t launchMoments(const ReduceLaunch& launch, Moment moment)
{
    const auto run = [&](auto element) {
        using Element = decltype(element);
        if (launch.input.second.data != nullptr)
            return launchReduction(launch, MomentSums<Element, 1, true>{moment, 1, launch.report});
        return visitConstant<1, 3, 4>(launch.channels, [&](auto accumulators) {
            const MomentSums<Element, decltype(accumulators)::value, false> sums{
                moment, launch.channels, launch.report};
            return isExact(launch) ? launchExact(launch, sums) : launchReduction(launch, sums);
        });
    };
    return sumsWordsAsIntegers(launch)
               ? visitDepths<uint16_t, int16_t>(launch.input.first.depth, run)
               : visitReduced(launch, false, run);
}

cudaError_t launchCountNonZero(const ReduceLaunch& launch)
{
    return visitReduced(launch, false, [&](auto element) {
        return launchExact(launch, CountNonZero<decltype(element)>{launch.report});
    });
}

} // namespace cv::warpcv::detail

// SPDX-License-Identifier: Apache-2.0
// A reduction at the end of a fused kernel.
#pragma once

#include "device/fusion/element_stage.cuh"
#include "device/skeletons/reduce_sums.cuh"

namespace cv::warpcv::device {

template <class Reduction>
struct ReductionStage {
    ReduceScratch scratch;
    Reduction reduction;
};

/// A chain's result, with the interface of a ReduceRun.
template <int Depth, class Run>
class ComputedRun {
    using T = ElementOf<Depth>;

public:
    static constexpr int kLength = sizeof(Run) / sizeof(T);

    /// Only the first `count` elements are inside the row.
    __device__ __forceinline__ ComputedRun(const Run& run, int count)
        : run_(run), selected_(selectRange<kLength>(0, count))
    {
        if (count < kLength) {
            auto elements = sameBits<Array<T, kLength>>(run);
#pragma unroll
            for (int i = 0; i < kLength; ++i)
                elements[i] = i < count ? elements[i] : T{};
            run_ = sameBits<Run>(elements);
        }
    }

    __device__ Selection<kLength> selected() const
    {
        return selected_;
    }

    template <class Number>
    __device__ __forceinline__ auto as() const
    {
        return numbersIn < Number, Depth,
               std::is_same_v<Number, FourBytes> ? kLength / 4 : kLength > (run_);
    }

private:
    Run run_;
    Selection<kLength> selected_;
};

/// Like runChain, in a grid-stride loop that reduces the runs that `chain` returns.
template <int Length, int Depth, class Chain, class Reduction>
__device__ __forceinline__ void reduceChain(const Chain& chain,
                                            const ReductionStage<Reduction>& stage)
{
    const ChainFrame& frame = chain.frame;
    const unsigned runsPerRow = (frame.cols - 1) / Length + 1;
    auto state = Reduction::start();
    waitForPreviousKernel();
    for (unsigned index = blockIdx.x * blockDim.x + threadIdx.x; index < runsPerRow * frame.rows;
         index += gridDim.x * blockDim.x) {
        const RunPlace<Length> at{frame, static_cast<int>(index % runsPerRow) * Length,
                                  static_cast<int>(index / runsPerRow)};
        using Run = ComputedRun<Depth, decltype(chain(at))>;
        stage.reduction.add(state, Run(chain(at), (frame.cols - at.x) * (Run::kLength / Length)));
    }
    if (mergeInGrid<Reduction>(state, stage.scratch))
        stage.reduction.template finish<void>(state, {});
}

} // namespace cv::warpcv::device

// SPDX-License-Identifier: Apache-2.0
// An operation of the map skeleton, as a stage of a fused kernel.
#pragma once

#include "device/fusion/chain.cuh"
#include "device/skeletons/map.cuh"

namespace cv::warpcv::device {

template <class Operation>
struct MapStage {
    Operation operation;
};

/// A run, seen as the positions that an operation takes by Parameter.
template <class Parameter, class Run>
struct StageOperand {
    static constexpr bool kIsInput = MapOperand<Parameter, 1>::kIsInput;
    static constexpr int kPositions = sizeof(Run) / sizeof(Parameter);
    using Values = Array<std::decay_t<Parameter>, kPositions>;

    Run& run;
    Values values = kIsInput ? sameBits<Values>(run) : Values{};

    __device__ void writeBack() const
    {
        if constexpr (!kIsInput)
            run = sameBits<Run>(values);
    }
};

template <class Operation, class First, class... Others>
__device__ __forceinline__ void mapOperands(const Operation& operation, First first,
                                            Others... others)
{
#pragma unroll
    for (int i = 0; i < First::kPositions; ++i)
        operation(first.values[i], others.values[i]...);
    (others.writeBack(), ...);
}

template <class Call>
struct MapCall;

template <class Owner, class... Parameters>
struct MapCall<void (Owner::*)(Parameters...) const> {
    template <class Operation, class... Runs>
    __device__ __forceinline__ static void apply(const Operation& operation, Runs&... runs)
    {
        mapOperands(operation, StageOperand<Parameters, Runs>{runs}...);
    }
};

template <class Operation, int Length, class... Runs>
__device__ __forceinline__ void runStage(const MapStage<Operation>& stage,
                                         const RunPlace<Length>& /*at*/, Runs&... runs)
{
    MapCall<decltype(&Operation::operator())>::apply(stage.operation, runs...);
}

} // namespace cv::warpcv::device

// SPDX-License-Identifier: Apache-2.0
// The skeleton of a reduction of a whole image, in one launch.
//
// A reduction names its Run and State types, and has start(), add(state, run), merge(state,
// other) and finish(state, input). Threads take runs in turn, a block merges their states in a
// fixed tree, and the last block to end merges the blocks'. So the order of the operations depends
// on the image's size and the GPU, but not on timing or alignment.
#pragma once

#include "device/dependent_launch.cuh"
#include "device/element_run.cuh"
#include "device/reduce_args.hpp"
#include "device/threads.cuh"
#include "device/warp_size.hpp"

namespace cv::warpcv::device {

template <class Element>
constexpr int kReduceRun = reduceRunLength(sizeof(Element) == 1);

/// Leaves in each of the first `kept` threads the merge of every `kept`th state among the first
/// `threads`. Both are powers of two, and shared memory has room for that many states.
template <class State, class Merge>
__device__ __forceinline__ void mergeInBlock(State& state, Merge merge, int threads, int kept = 1)
{
    auto* slots = reinterpret_cast<State*>(sharedBytes());
    const int thread = threadInBlock();
    for (int half = threads / 2; half >= kept; half /= 2) {
        if (thread >= half && thread < 2 * half)
            slots[thread] = state;
        __syncthreads();
        if (thread < half)
            merge(state, slots[thread + half]);
    }
}

/// One run of the input. With Paired, its elements are the distances between two images'.
template <class Element, bool Paired>
class ReduceRun {
public:
    static constexpr int kLength = kReduceRun<Element>;

    __device__ __forceinline__ ReduceRun(const ReduceInput& input, unsigned index) : index_(index)
    {
        const unsigned y = index / input.runsPerRow;
        const int x = static_cast<int>(index - y * input.runsPerRow) * kLength;
        first_ = {input.first, x, y, input.count};
        if constexpr (Paired)
            second_ = {input.second, x, y, input.count};
        selected_ = input.mask.data != nullptr
                        ? selectByMask<kLength>(input.mask, x, y, input.count)
                        : selectRange<kLength>(0, input.count - x);
    }

    /// Runs are numbered in the order of their elements.
    __device__ unsigned index() const { return index_; }

    __device__ Selection<kLength> selected() const { return selected_; }

    /// Bytes come as FourBytes or ints, and other elements as floats or doubles.
    template <class Number>
    __device__ __forceinline__ auto as() const
    {
        if constexpr (Paired && std::is_same_v<Number, int>) {
            const auto words = as<FourBytes>();
            Array<int, kLength> numbers;
#pragma unroll
            for (int i = 0; i < kLength; ++i)
                numbers[i] = numberAt<int, uint8_t>(words, i);
            return numbers;
        } else {
            auto numbers = first_.template as<Number>();
            if constexpr (Paired) {
                const auto others = second_.template as<Number>();
#pragma unroll
                for (int i = 0; i < static_cast<int>(sizeof numbers / sizeof(Number)); ++i)
                    numbers[i] = distance(numbers[i], others[i]);
            }
            return numbers;
        }
    }

private:
    template <class Number>
    __device__ static Number distance(Number a, Number b)
    {
        if constexpr (std::is_same_v<Number, FourBytes>)
            return __vabsdiffu4(a, b);
        else
            return std::fabs(a - b);
    }

    InputRun<Element, kLength> first_;
    std::conditional_t<Paired, InputRun<Element, kLength>, bool> second_{};
    Selection<kLength> selected_;
    unsigned index_;
};

/// Calls `visit` with each run that falls to this thread, in order.
template <class Run, class Visitor>
__device__ __forceinline__ void forEachRun(const ReduceInput& input, Visitor visit)
{
    const unsigned stride = gridDim.x * blockDim.x;
    for (unsigned index = blockIdx.x * blockDim.x + threadIdx.x; index < input.runs;
         index += stride)
        visit(Run(input, index));
}

template <class Reduction>
struct ReduceJob {
    ReduceInput input;
    ReduceRoom room;
    Reduction reduction;
};

/// Counts up, and from `highest` back to 0. What each earlier taker wrote before is then visible.
__device__ __forceinline__ unsigned takeTicket(unsigned* counter, unsigned highest)
{
#ifdef __CUDA_ARCH__
    unsigned ticket = 0;
    asm volatile("atom.acq_rel.gpu.global.inc.u32 %0, [%1], %2;"
                 : "=r"(ticket)
                 : "l"(counter), "r"(highest)
                 : "memory");
    return ticket;
#else
    return atomicInc(counter, highest);
#endif
}

/// For the whole block: true in the last to ask. What the others' first threads wrote or waited for
/// is then visible.
__device__ __forceinline__ bool isLastBlock(unsigned* finishedBlocks)
{
    const bool last =
        threadIdx.x == 0 && takeTicket(finishedBlocks, gridDim.x - 1) == gridDim.x - 1;
    return __syncthreads_and(last ? 0 : 1) == 0;
}

/// The grid has no more blocks than a block has threads.
template <class Reduction>
__device__ __forceinline__ void reduce(const ReduceJob<Reduction>& job)
{
    using State = typename Reduction::State;
    using Run = typename Reduction::Run;
    const Reduction& reduction = job.reduction;
    const auto merge = [](State& state, const State& other) { Reduction::merge(state, other); };

    State state = Reduction::start();
    waitForPreviousKernel();
    forEachRun<Run>(job.input, [&](const Run& run) { reduction.add(state, run); });
    mergeInBlock(state, merge, blockWidth());
    if (gridDim.x > 1) {
        if (threadIdx.x == 0)
            storeWords(job.room.states + blockIdx.x * sizeof(State), state);
        if (!isLastBlock(job.room.finishedBlocks))
            return;
        state = threadIdx.x < gridDim.x
                    ? loadWords<State>(job.room.states + threadIdx.x * sizeof(State))
                    : Reduction::start();
        mergeInBlock(state, merge, 1 << (32 - __clz(static_cast<int>(gridDim.x) - 1)));
    }
    if (threadIdx.x == 0)
        reduction.finish(state, job.input);
}

} // namespace cv::warpcv::device

// SPDX-License-Identifier: Apache-2.0
// The skeleton of a reduction of a whole image, in one launch.
//
// A reduction defines the types Run and State, and the functions start(), add(state, run),
// merge(state, other) and finish<Run>(state, input). Threads accumulate runs in a grid-stride loop,
// each block merges its threads' states in a fixed tree, and the last block to finish merges the
// blocks' states. So the order of the operations depends on the image's size and the GPU, but not
// on timing or alignment.
#pragma once

#include "device/access/element_run.cuh"
#include "device/core/dependent_launch.cuh"
#include "device/core/threads.cuh"
#include "device/core/warp_size.hpp"
#include "device/skeletons/reduce_args.hpp"

namespace cv::warpcv::device {

template <class Element>
constexpr int kReduceRun = sizeof(Element) == 2 ? reduceRunLength(true) / 2
                                                : reduceRunLength(sizeof(Element) == 1);

/// A tree reduction of the first `threads` states. Thread i < `kept` ends with the merge of states
/// i, i + kept, and so on. Both counts are powers of two. Shared memory must hold `threads` states.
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

/// One run of the input. If Paired, its elements are the absolute differences of two images.
template <class Element, bool Paired, int Length = kReduceRun<Element>>
class ReduceRun {
public:
    static constexpr int kLength = Length;

    /// The run of a light kernel.
    using Short = ReduceRun<Element, Paired, reduceRunLength(false)>;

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

    /// Number must be FourBytes or int for bytes, int for 16-bit integers, and float or double for
    /// AnyElement.
    template <class Number>
    __device__ __forceinline__ auto as() const
    {
        if constexpr (Paired && sizeof(Element) == 1 && std::is_same_v<Number, int>) {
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
        else if constexpr (std::is_same_v<Number, int>)
            return abs(a - b);
        else
            return std::fabs(a - b);
    }

    InputRun<Element, kLength> first_;
    std::conditional_t<Paired, InputRun<Element, kLength>, bool> second_{};
    Selection<kLength> selected_;
    unsigned index_;
};

/// A grid-stride loop: calls `visit` with each of this thread's runs, in order.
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
    ReduceScratch scratch;
    Reduction reduction;
};

/// atomicInc with acquire-release ordering: what earlier callers wrote before their calls is then
/// visible. Returns the old count. The counter wraps from `highest` to 0.
__device__ __forceinline__ unsigned incrementCounter(unsigned* counter, unsigned highest)
{
#ifdef __CUDA_ARCH__
    unsigned previous = 0;
    asm volatile("atom.acq_rel.gpu.global.inc.u32 %0, [%1], %2;"
                 : "=r"(previous)
                 : "l"(counter), "r"(highest)
                 : "memory");
    return previous;
#else
    return atomicInc(counter, highest);
#endif
}

/// True in the last of `blocks` blocks to call it. Whatever thread 0 of each other block wrote or
/// synchronised with is then visible. The whole block must call it.
__device__ __forceinline__ bool isLastBlock(unsigned* finishedBlocks, unsigned blocks = gridDim.x)
{
    const bool last =
        threadInBlock() == 0 && incrementCounter(finishedBlocks, blocks - 1) == blocks - 1;
    return __syncthreads_and(last ? 0 : 1) == 0;
}

/// Merges the states of all the grid's threads, and returns true in the thread that has the result.
/// The grid must have no more blocks than a block has threads.
template <class Reduction>
__device__ __forceinline__ bool mergeInGrid(typename Reduction::State& state,
                                            const ReduceScratch& scratch)
{
    using State = typename Reduction::State;
    const auto merge = [](State& own, const State& other) { Reduction::merge(own, other); };
    mergeInBlock(state, merge, blockWidth());
    if (gridDim.x > 1) {
        if (threadIdx.x == 0)
            storeAligned(scratch.states + blockIdx.x * sizeof(State), state);
        if (!isLastBlock(scratch.finishedBlocks))
            return false;
        state = threadIdx.x < gridDim.x
                    ? loadAligned<State>(scratch.states + threadIdx.x * sizeof(State))
                    : Reduction::start();
        mergeInBlock(state, merge, 1 << (32 - __clz(static_cast<int>(gridDim.x) - 1)));
    }
    return threadIdx.x == 0;
}

template <class Run, class Reduction>
__device__ __forceinline__ void reduce(const ReduceJob<Reduction>& job)
{
    auto state = Reduction::start();
    waitForPreviousKernel();
    forEachRun<Run>(job.input, [&](const Run& run) { job.reduction.add(state, run); });
    if (mergeInGrid<Reduction>(state, job.scratch))
        job.reduction.template finish<Run>(state, job.input);
}

__device__ inline void reportCoefficients(const Report& report, double scale, double shift)
{
    store(report.coefficients, Coefficients<double>{scale, shift});
    store(report.coefficients + kCoefficientsOffset<float>,
          Coefficients<float>{static_cast<float>(scale), static_cast<float>(shift)});
}

__device__ inline void reportNorm(const Report& report, int index, double norm)
{
    if (report.coefficients != nullptr)
        return reportCoefficients(report, norm > DBL_EPSILON ? report.low / norm : 0, 0);
    storeElement(report.values, 0, index, norm);
}

} // namespace cv::warpcv::device

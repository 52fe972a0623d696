// SPDX-License-Identifier: Apache-2.0
// reduce() along one axis: an image becomes one row or one column.
#include "arithm/reduce/accumulate_rows.cuh"
#include "arithm/reduce/reductions_launch.hpp"
#include "arithm/tuning.hpp"
#include "device/skeletons/reduce.cuh"
#include "runtime/launch.cuh"
#include "runtime/visit_sizes.hpp"

#include <climits>

namespace cv::warpcv::detail {
namespace {

using namespace device;

template <class Element>
using TotalOf = std::conditional_t<sizeof(Element) == 1, int,
                                   std::conditional_t<sizeof(Element) == 4, float, double>>;

struct Plus {
    template <class Total>
    __device__ Total operator()(Total a, Total b) const
    {
        return a + b;
    }
};

struct PlusSquare {
    __device__ double operator()(double total, double x) const { return fma(x, x, total); }
};

/// AddType adds an element to a total, and MergeType combines two totals.
template <class ElementType, class AddType, class MergeType = AddType>
struct AxisJob {
    using Element = ElementType;
    using Total = TotalOf<Element>;
    using Add = AddType;

    Elements src, dst;
    int count, rows, channels;
    Total start;
    double divisor;

    template <int Length>
    __device__ Array<Total, Length> startTotals() const
    {
        Array<Total, Length> totals;
        for (Total& total : totals.items)
            total = start;
        return totals;
    }

    template <int Length>
    __device__ static void merge(Array<Total, Length>& totals, const Array<Total, Length>& others)
    {
#pragma unroll
        for (int i = 0; i < Length; ++i)
            totals[i] = MergeType()(totals[i], others[i]);
    }

    __device__ static Total merged(Total a, Total b)
    {
        return MergeType()(a, b);
    }
};

/// A block reduces a narrow strip from top to bottom, so blocks never have to combine results.
constexpr int kStripThreads = 4;
constexpr int kMaxStripHeight = 256;

template <class Element>
constexpr int kStripRun = sizeof(Element) == 1 ? 8 : 4;

template <class Job>
__global__ void __launch_bounds__(kStripThreads* kMaxStripHeight)
    reduceToRowKernel(const __grid_constant__ Job job)
{
    constexpr int kRun = kStripRun<typename Job::Element>;
    const int x = (static_cast<int>(blockIdx.x) * kStripThreads + threadX()) * kRun;
    auto totals = job.template startTotals<kRun>();
    waitForPreviousKernel();
    accumulateRows<typename Job::Element, typename Job::Total>(
        totals, job.src, x, job.count, {threadY(), job.rows, blockHeight()}, typename Job::Add());
    mergeInBlock(
        totals, [](auto& own, const auto& others) { Job::merge(own, others); }, blockThreads(),
        kStripThreads);
    // mergeInBlock does not use its first kStripThreads slots, so they can be written at once.
    auto* results = reinterpret_cast<typename Job::Total*>(sharedBytes());
    if (threadY() == 0)
        memcpy(results + threadX() * kRun, &totals, sizeof totals);
    __syncthreads();
    const int column = static_cast<int>(blockIdx.x) * kStripThreads * kRun + threadInBlock();
    if (threadInBlock() < kStripThreads * kRun && column < job.count)
        storeElement(job.dst, column, 0, results[threadInBlock()] / job.divisor);
}

constexpr int kMaxRowThreads = 128;

/// One block per row. Element i adds to accumulator i % Accumulators. Two channels use four.
template <class Job, int Accumulators>
__global__ void __launch_bounds__(kMaxRowThreads)
    reduceToColumnKernel(const __grid_constant__ Job job)
{
    constexpr int kRun = kReduceRun<typename Job::Element>;
    auto totals = job.template startTotals<Accumulators>();
    waitForPreviousKernel();
    for (int x = threadX() * kRun; x < job.count; x += blockWidth() * kRun) {
        const InputRun<typename Job::Element, kRun> run(job.src, x, blockIdx.x, job.count);
        const auto numbers = run.template as<typename Job::Total>();
        forEachSelected<kRun>(selectRange<kRun>(0, job.count - x), [&](int i) {
            totals[i % Accumulators] = typename Job::Add()(totals[i % Accumulators], numbers[i]);
        });
    }
    mergeInBlock(
        totals, [](auto& own, const auto& others) { Job::merge(own, others); }, blockWidth());
    if (threadX() != 0)
        return;
#pragma unroll 1
    for (int c = 0; c < job.channels; ++c) {
        auto total = job.start;
#pragma unroll
        for (int slot = 0; slot < Accumulators; ++slot)
            total = slot % job.channels == c ? Job::merged(total, totals[slot]) : total;
        storeElement(job.dst, c, blockIdx.x, total / job.divisor);
    }
}

/// Calls `visit` with the job that reduces `length` elements to each result.
template <class Visitor>
cudaError_t visitAxisJob(const AxisLaunch& launch, AxisReduction operation, int length,
                         Visitor visit)
{
    const auto run = [&](auto job, auto start) {
        return visit(decltype(job){launch.src, launch.dst, launch.cols * launch.channels,
                                   launch.rows, launch.channels, start,
                                   operation == AxisReduction::Mean ? length : 1.0});
    };
    const auto ofBytes = launch.src.depth == DEPTH_8U && length <= INT_MAX / 255 && !launch.generic;
    if (operation == AxisReduction::SquareSum)
        return run(AxisJob<AnyElement<double>, PlusSquare, Plus>(), 0.0);
    if (operation == AxisReduction::Sum || operation == AxisReduction::Mean)
        return ofBytes ? run(AxisJob<uint8_t, Plus>(), 0)
                       : run(AxisJob<AnyElement<double>, Plus>(), 0.0);
    const auto extreme = [&](auto element, auto losesToLesser, auto losesToGreater) {
        using Element = decltype(element);
        return operation == AxisReduction::Minimum
                   ? run(AxisJob<Element, Minimum>(), losesToLesser)
                   : run(AxisJob<Element, Maximum>(), losesToGreater);
    };
    if (ofBytes)
        return extreme(uint8_t{}, 255, 0);
    if (launch.src.depth == kDepth32S || launch.src.depth == kDepth64F)
        return extreme(AnyElement<double>(), double{NAN}, double{NAN});
    return extreme(AnyElement<float>(), NAN, NAN);
}

} // namespace

cudaError_t launchReduceToRow(const AxisLaunch& launch, AxisReduction operation)
{
    return visitAxisJob(launch, operation, launch.rows, [&](auto job) {
        using Job = decltype(job);
        constexpr int kRun = kStripRun<typename Job::Element>;
        const int height =
            std::max(nextPowerOfTwo(launch.rows / tuning::kRowsPerColumnThread, kMaxStripHeight),
                     kWarpLanes / kStripThreads);
        const LaunchShape shape{divideUp(job.count, kStripThreads * kRun),
                                dim3(kStripThreads, height),
                                sizeof(typename Job::Total) * kRun * kStripThreads * height};
        return detail::launch<reduceToRowKernel<Job>>(shape, launch.stream, job);
    });
}

cudaError_t launchReduceToColumn(const AxisLaunch& launch, AxisReduction operation)
{
    return visitAxisJob(launch, operation, launch.cols, [&](auto job) {
        using Job = decltype(job);
        const int runs = divideUp(job.count, kReduceRun<typename Job::Element>);
        const int threads =
            std::max(nextPowerOfTwo(runs / tuning::kRunsPerRowThread, kMaxRowThreads), kWarpLanes);
        return visitConstant<1, 3, 4>(launch.channels, [&](auto accumulators) {
            constexpr int kAccumulators = decltype(accumulators)::value;
            const LaunchShape shape{launch.rows, threads,
                                    sizeof(typename Job::Total) * kAccumulators * threads};
            return detail::launch<reduceToColumnKernel<Job, kAccumulators>>(shape, launch.stream,
                                                                            job);
        });
    });
}

} // namespace cv::warpcv::detail

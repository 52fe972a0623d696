// SPDX-License-Identifier: Apache-2.0
// reduce(): an image folded into one row or one column.
#include "device/fold_rows.cuh"
#include "device/reduce.cuh"
#include "reduce/kernels.hpp"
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

/// Add takes in an element, and Merge another total.
template <class ElementType, class AddType, class MergeType = AddType>
struct FoldJob {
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

/// A block folds a narrow strip from top to bottom, so that no two blocks need to meet.
constexpr int kStripThreads = 4;
constexpr int kMaxStripDepth = 256;

template <class Element>
constexpr int kStripRun = sizeof(Element) == 1 ? 8 : 4;

template <class Job>
__global__ void __launch_bounds__(kStripThreads* kMaxStripDepth)
    foldDownKernel(const __grid_constant__ Job job)
{
    constexpr int kRun = kStripRun<typename Job::Element>;
    const int x = (static_cast<int>(blockIdx.x) * kStripThreads + threadX()) * kRun;
    auto totals = job.template startTotals<kRun>();
    waitForPreviousKernel();
    foldRows<typename Job::Element, typename Job::Total>(
        totals, job.src, x, job.count, {threadY(), job.rows, blockHeight()}, typename Job::Add());
    mergeInBlock(
        totals, [](auto& own, const auto& others) { Job::merge(own, others); }, blockThreads(),
        kStripThreads);
    // The first row of slots is the one that the merge leaves free.
    auto* results = reinterpret_cast<typename Job::Total*>(sharedBytes());
    if (threadY() == 0)
        memcpy(results + threadX() * kRun, &totals, sizeof totals);
    __syncthreads();
    const int column = static_cast<int>(blockIdx.x) * kStripThreads * kRun + threadInBlock();
    if (threadInBlock() < kStripThreads * kRun && column < job.count)
        storeElement(job.dst, column, 0, results[threadInBlock()] / job.divisor);
}

constexpr int kMaxRowThreads = 128;

/// A block for each row. Element i adds to lane i % Lanes, and two channels take four lanes.
template <class Job, int Lanes>
__global__ void __launch_bounds__(kMaxRowThreads) foldAcrossKernel(const __grid_constant__ Job job)
{
    constexpr int kRun = kReduceRun<typename Job::Element>;
    auto totals = job.template startTotals<Lanes>();
    waitForPreviousKernel();
    for (int x = threadX() * kRun; x < job.count; x += blockWidth() * kRun) {
        const InputRun<typename Job::Element, kRun> run(job.src, x, blockIdx.x, job.count);
        const auto numbers = run.template as<typename Job::Total>();
        forEachSelected<kRun>(selectRange<kRun>(0, job.count - x), [&](int i) {
            totals[i % Lanes] = typename Job::Add()(totals[i % Lanes], numbers[i]);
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
        for (int lane = 0; lane < Lanes; ++lane)
            total = lane % job.channels == c ? Job::merged(total, totals[lane]) : total;
        storeElement(job.dst, c, blockIdx.x, total / job.divisor);
    }
}

/// Calls `visit` with the job that folds `length` elements into each result.
template <class Visitor>
cudaError_t visitFold(const FoldLaunch& launch, Fold fold, int length, Visitor visit)
{
    const auto run = [&](auto job, auto start) {
        return visit(decltype(job){launch.src, launch.dst, launch.cols * launch.channels,
                                   launch.rows, launch.channels, start,
                                   fold == Fold::Mean ? length : 1.0});
    };
    const auto ofBytes = launch.src.depth == DEPTH_8U && length <= INT_MAX / 255 && !launch.generic;
    if (fold == Fold::SquareSum)
        return run(FoldJob<AnyElement<double>, PlusSquare, Plus>(), 0.0);
    if (fold == Fold::Sum || fold == Fold::Mean)
        return ofBytes ? run(FoldJob<uint8_t, Plus>(), 0)
                       : run(FoldJob<AnyElement<double>, Plus>(), 0.0);
    const auto extreme = [&](auto element, auto losesToLesser, auto losesToGreater) {
        using Element = decltype(element);
        return fold == Fold::Least ? run(FoldJob<Element, Least>(), losesToLesser)
                                   : run(FoldJob<Element, Greatest>(), losesToGreater);
    };
    if (ofBytes)
        return extreme(uint8_t{}, 255, 0);
    if (launch.src.depth == kDepth32S || launch.src.depth == kDepth64F)
        return extreme(AnyElement<double>(), double{NAN}, double{NAN});
    return extreme(AnyElement<float>(), NAN, NAN);
}

} // namespace

cudaError_t launchFoldDown(const FoldLaunch& launch, Fold fold)
{
    return visitFold(launch, fold, launch.rows, [&](auto job) {
        using Job = decltype(job);
        constexpr int kRun = kStripRun<typename Job::Element>;
        const int depth =
            std::max(rowsToFill(launch.rows / 4.0, kMaxStripDepth), kWarpLanes / kStripThreads);
        const LaunchShape shape{divideUp(job.count, kStripThreads * kRun),
                                dim3(kStripThreads, depth),
                                sizeof(typename Job::Total) * kRun * kStripThreads * depth};
        return detail::launch<foldDownKernel<Job>>(shape, launch.stream, job);
    });
}

cudaError_t launchFoldAcross(const FoldLaunch& launch, Fold fold)
{
    return visitFold(launch, fold, launch.cols, [&](auto job) {
        using Job = decltype(job);
        const int runs = divideUp(job.count, kReduceRun<typename Job::Element>);
        const int threads = std::max(rowsToFill(runs / 2.0, kMaxRowThreads), kWarpLanes);
        return visitConstant<1, 3, 4>(launch.channels, [&](auto lanes) {
            constexpr int kLanes = decltype(lanes)::value;
            const LaunchShape shape{launch.rows, threads,
                                    sizeof(typename Job::Total) * kLanes * threads};
            return detail::launch<foldAcrossKernel<Job, kLanes>>(shape, launch.stream, job);
        });
    });
}

} // namespace cv::warpcv::detail

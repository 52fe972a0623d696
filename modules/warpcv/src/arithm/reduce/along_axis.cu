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
using TotalOf = std::conditional_t<sizeof(Element) <= 2, int,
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
    uint8_t* partTotals;
    unsigned* finishedParts;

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

/// A block reduces a strip of columns, which is narrow so that blocks seldom have to combine
/// results.
constexpr int kStripColumns = 32;
constexpr int kStripBlockThreads = 1024;

/// The run of bytes in aligned or long rows. Other images are read an element at a time.
constexpr int kStripByteRun = 8;

template <class Job>
__device__ __forceinline__ void accumulateColumn(typename Job::Total& total, const Job& job, int x,
                                                 RowRange rows)
{
    using Total = typename Job::Total;
    visitElement<typename Job::Element>(job.src.depth, [&](auto element) {
        using Element = decltype(element);
        constexpr int kBatch = sizeof(Total) == 8 ? 8 : 12;
#pragma unroll 1
        for (int y = rows.begin; y < rows.end && x < job.count; y += kBatch * rows.stride) {
            Element elements[kBatch] = {};
#pragma unroll
            for (int k = 0; k < kBatch; ++k) {
                if (y + k * rows.stride < rows.end)
                    elements[k] = loadAt<Element>(job.src.row(y + k * rows.stride), x);
            }
            // With a branch here, the compiler would move each load down to its use.
#pragma unroll
            for (int k = 0; k < kBatch; ++k)
                total = typename Job::Add()(total, y + k * rows.stride < rows.end
                                                       ? toNumber<Total>(elements[k])
                                                       : job.start);
        }
    });
}

/// The grid's y index chooses the part of the rows.
template <class Job, int Run>
__global__ void __launch_bounds__(kStripBlockThreads, 1)
    reduceToRowKernel(const __grid_constant__ Job job)
{
    using Total = typename Job::Total;
    constexpr int kStripThreads = kStripColumns / Run;
    const int left = static_cast<int>(blockIdx.x) * kStripColumns;
    const auto parts = static_cast<int>(gridDim.y);
    const RowRange rows{static_cast<int>(blockIdx.y) * blockHeight() + threadY(), job.rows,
                        parts * blockHeight()};
    auto totals = job.template startTotals<Run>();
    waitForPreviousKernel();
    if constexpr (Run == 1)
        accumulateColumn(totals[0], job, left + threadX(), rows);
    else
        accumulateRows<uint8_t, Total>(totals, job.src, left + threadX() * Run, job.count, rows,
                                       typename Job::Add());
    mergeInBlock(
        totals, [](auto& own, const auto& others) { Job::merge(own, others); }, blockThreads(),
        kStripThreads);
    // mergeInBlock does not use its first kStripThreads slots, so they can be written at once.
    auto* results = sharedArray<Total>();
    if (threadY() == 0)
        memcpy(results + threadX() * Run, &totals, sizeof totals);
    __syncthreads();
    const int column = left + threadInBlock();
    const bool hasColumn = threadInBlock() < kStripColumns && column < job.count;
    Total total = hasColumn ? results[threadInBlock()] : 0;
    if (parts > 1) {
        if (hasColumn)
            storeAt(job.partTotals, blockIdx.y * job.count + column, total);
        __syncthreads();
        if (!isLastBlock(job.finishedParts + blockIdx.x, parts))
            return;
        total = job.start;
#pragma unroll 8
        for (int part = 0; hasColumn && part < parts; ++part)
            total = Job::merged(total, loadAt<Total>(job.partTotals, part * job.count + column));
    }
    if (hasColumn)
        storeElement(job.dst, column, 0, job.divisor == 1 ? total : total / job.divisor);
}

constexpr int kRowThreads = 128;
constexpr int kRowRun = reduceRunLength(false);

/// A row of the block takes a row of the image. Element i adds to accumulator i % Accumulators. Two
/// channels use four.
template <class Job, int Accumulators, int Run>
__global__ void __launch_bounds__(kRowThreads) reduceToColumnKernel(const __grid_constant__ Job job)
{
    using Total = typename Job::Total;
    const unsigned y = blockIdx.x * blockDim.y + threadIdx.y;
    const bool hasRow = y < static_cast<unsigned>(job.rows);
    auto totals = job.template startTotals<Accumulators>();
    waitForPreviousKernel();
    for (int x = threadX() * Run; hasRow && x < job.count; x += blockWidth() * Run) {
        const InputRun<typename Job::Element, Run> run(job.src, x, y, job.count);
        const auto numbers = run.template as<Total>();
        forEachSelected<Run>(selectRange<Run>(0, job.count - x), [&](int i) {
            totals[i % Accumulators] = typename Job::Add()(totals[i % Accumulators], numbers[i]);
        });
    }
    auto* slots = sharedArray<decltype(totals)>() + threadY() * blockWidth();
    for (int half = blockWidth() / 2; half > 0; half /= 2) {
        if (threadX() >= half && threadX() < 2 * half)
            slots[threadX()] = totals;
        __syncthreads();
        if (threadX() < half)
            Job::merge(totals, slots[threadX() + half]);
    }
    if (threadX() != 0 || !hasRow)
        return;
#pragma unroll 1
    for (int c = 0; c < job.channels; ++c) {
        auto total = job.start;
#pragma unroll
        for (int slot = 0; slot < Accumulators; ++slot)
            total = slot % job.channels == c ? Job::merged(total, totals[slot]) : total;
        storeElement(job.dst, c, y, job.divisor == 1 ? total : total / job.divisor);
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
                                   operation == AxisReduction::Mean ? length : 1.0,
                                   launch.partTotals, launch.finishedParts});
    };
    const auto ofBytes = launch.src.depth == DEPTH_8U && length <= INT_MAX / 255 && !launch.generic;
    if (operation == AxisReduction::SquareSum)
        return run(AxisJob<AnyElement<double>, PlusSquare, Plus>(), 0.0);
    if (operation == AxisReduction::Sum || operation == AxisReduction::Mean) {
        const bool wordsFitInt = length <= INT_MAX / UINT16_MAX && !launch.generic;
        if (wordsFitInt && launch.src.depth == DEPTH_16U)
            return run(AxisJob<uint16_t, Plus>(), 0);
        if (wordsFitInt && launch.src.depth == kDepth16S)
            return run(AxisJob<int16_t, Plus>(), 0);
        return ofBytes ? run(AxisJob<uint8_t, Plus>(), 0)
                       : run(AxisJob<AnyElement<double>, Plus>(), 0.0);
    }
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
        const auto launchWith = [&](auto run) {
            constexpr int kWidth = kStripColumns / run();
            const double wanted = std::min(launch.rows / tuning::kRowsPerColumnThread,
                                           tuning::kMostColumnThreads * run() / job.count);
            const int height = std::max(
                nextPowerOfTwo(wanted / launch.parts, kStripBlockThreads / kWidth), int{run()});
            const LaunchShape shape{dim3(divideUp(job.count, kStripColumns), launch.parts),
                                    dim3(kWidth, height),
                                    sizeof(typename Job::Total) * kStripColumns * height};
            return detail::launch<reduceToRowKernel<Job, run()>>(shape, launch.stream, job);
        };
        if constexpr (sizeof(typename Job::Element) == 1) {
            if ((job.src.alignment() | job.count) % kStripByteRun == 0 ||
                job.count >= tuning::kRowToReadInRuns)
                return launchWith(std::integral_constant<int, kStripByteRun>());
        }
        return launchWith(std::integral_constant<int, 1>());
    });
}

cudaError_t launchReduceToColumn(const AxisLaunch& launch, AxisReduction operation)
{
    return visitAxisJob(launch, operation, launch.cols, [&](auto job) {
        using Job = decltype(job);
        return visitConstant<1, 3, 4>(launch.channels, [&](auto accumulators) {
            constexpr int kAccumulators = decltype(accumulators)::value;
            const auto launchWith = [&](auto run) {
                const int threads = nextPowerOfTwo(
                    divideUp(job.count, run()) / tuning::kRunsPerRowThread, kRowThreads);
                const LaunchShape shape{divideUp(launch.rows, kRowThreads / threads),
                                        dim3(threads, kRowThreads / threads),
                                        sizeof(typename Job::Total) * kAccumulators * kRowThreads};
                return detail::launch<reduceToColumnKernel<Job, kAccumulators, run()>>(
                    shape, launch.stream, job);
            };
            // Long runs suit only long rows, since a partial run is slow.
            constexpr int kLongRun = kReduceRun<typename Job::Element>;
            if (job.count >= kLongRun * kWarpLanes &&
                !suitsLightKernel(1.0 * job.count / kRowRun * job.rows, 1))
                return launchWith(std::integral_constant<int, kLongRun>());
            return launchWith(std::integral_constant<int, kRowRun>());
        });
    });
}

} // namespace cv::warpcv::detail

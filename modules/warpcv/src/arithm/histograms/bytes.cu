// SPDX-License-Identifier: Apache-2.0
// Histograms of 8U images in one launch. Each block counts the 256 levels in shared memory and adds
// its counts to global totals. The last block to finish computes the result from those.
#include "arithm/histograms/levels.cuh"
#include "arithm/histograms/short_runs.cuh"
#include "arithm/histograms/spread_counts.cuh"
#include "device/collective/block_sums.cuh"
#include "runtime/launch_reduce.cuh"

#include <climits>

namespace cv::warpcv::detail {
namespace {

using namespace device;
using Run = ShortRun<uint8_t>;
using Total = unsigned long long; ///< The 64-bit type that atomicAdd takes.

struct ByteJob {
    enum class Result { Histograms, Counts, EqualizingTable };

    CountingJob counting;
    Result result;
    Histograms histograms;
    uint8_t* out;
};

/// The channels repeat every `Period` elements.
template <int Period>
__device__ void countRuns(const CountingJob& job, const SpreadCounts& counts)
{
    const ReduceInput& input = job.input;
    const auto start = [&](unsigned index) {
        const unsigned y = index / input.runsPerRow;
        const int x = static_cast<int>(index - y * input.runsPerRow) * Run::kLength;
        // Only a single-channel image can have a mask.
        const Mask mask{input.mask, 1};
        return Run{{input.first, x, y, input.count},
                   Period == 4 && mask.data != nullptr
                       ? selectByMask<Run::kLength>(mask, x, y, input.count)
                       : selectRange<Run::kLength>(0, input.count - x),
                   x};
    };
    waitForPreviousKernel();
    forEachShortRun(
        blockIdx.x * blockDim.x + threadIdx.x, input.runs, gridDim.x * blockDim.x, start,
        [&](const Run& run) {
            int copies[Period];
#pragma unroll
            for (int i = 0; i < Period; ++i)
                copies[i] = counts.copyFor(Period == 3 ? (run.x + i) % 3 : i & (job.channels - 1));
            run.forEach([&](int i, int level) { SpreadCounts::add(copies[i % Period], level); });
        });
    __syncthreads();
}

/// Returns true only in the last block to finish, which then has the image's counts in `totals`.
__device__ bool gatherTotals(const CountingJob& job, const SpreadCounts& counts, Total* totals)
{
    const int slots = job.channels * kByteLevels;
    if (gridDim.x == 1) {
        for (int i = threadX(); i < slots; i += blockWidth())
            totals[i] = counts.total(i / kByteLevels, i % kByteLevels);
        __syncthreads();
        return true;
    }
    for (int i = threadX(); i < slots; i += blockWidth()) {
        if (const Total count = counts.total(i / kByteLevels, i % kByteLevels))
            atomicAdd(reinterpret_cast<Total*>(job.totals) + i, count);
    }
    __syncthreads();
    if (!isLastBlock(job.finishedBlocks))
        return false;
    for (int i = threadX(); i < slots; i += blockWidth()) {
        totals[i] = load<Total>(job.totals + i * sizeof(Total));
        store(job.totals + i * sizeof(Total), Total{0});
    }
    __syncthreads();
    return true;
}

__device__ void writeHistogram(const Bins& bins, const Total* totals)
{
    const auto levelOf = [&](unsigned i) {
        const EvenBins& even = bins.even;
        const int64_t level =
            bins.levels != nullptr
                ? load<int>(bins.levels + i * sizeof(int))
                : min(even.lowest + int64_t{i} * even.narrow.width + min(i, even.wideBins),
                      even.highest + int64_t{1});
        return static_cast<int>(min(max(level, int64_t{0}), int64_t{kByteLevels}));
    };
    const bool invalid = levelsDecrease<int>(bins);
    for (unsigned bin = threadIdx.x; bin < static_cast<unsigned>(bins.size); bin += blockDim.x) {
        Total count = 0;
        for (int level = levelOf(bin), end = levelOf(bin + 1); level < end; ++level)
            count += totals[level];
        store(bins.counts + bin * sizeof(int),
              invalid ? kInvalidCount : static_cast<int>(count > INT_MAX ? INT_MAX : count));
    }
}

/// Writes equalizeHist's look-up table. The darkest level that is present maps to 0, unless it is
/// the only one.
__device__ void writeEqualizingTable(uint8_t* table, Total* totals)
{
    Total* darkest = totals + kByteLevels;
    const int level = threadX();
    const Total count = level < kByteLevels ? totals[level] : 0;
    const BlockSums<Total> sums = sumInBlock(count, darkest + 1);
    if (count != 0 && sums.upToOwn == count)
        *darkest = count;
    __syncthreads();
    if (level >= kByteLevels)
        return;
    const Total lighter = sums.total - *darkest;
    const auto below = static_cast<float>(sums.upToOwn == 0 ? 0 : sums.upToOwn - *darkest);
    store(table + level,
          lighter == 0 ? static_cast<uint8_t>(level)
                       : roundTo<uint8_t>(below * __fdiv_rn(255, static_cast<float>(lighter))));
}

__global__ void __launch_bounds__(kMaxReduceThreads, kReduceBlocksPerProcessor)
    countBytesKernel(const __grid_constant__ ByteJob job)
{
    const SpreadCounts counts(job.counting.channels);
    if (job.counting.channels == 3)
        countRuns<3>(job.counting, counts);
    else
        countRuns<4>(job.counting, counts);
    auto* totals = reinterpret_cast<Total*>(sharedBytes() + SpreadCounts::kBytes);
    if (!gatherTotals(job.counting, counts, totals))
        return;
    if (job.result == ByteJob::Result::EqualizingTable) {
        writeEqualizingTable(job.out, totals);
    } else if (job.result == ByteJob::Result::Histograms) {
        for (int c = 0; c < job.counting.channels; ++c)
            writeHistogram(job.histograms.ofChannel[c], totals + c * kByteLevels);
    } else if (threadX() < kByteLevels) {
        store(job.out + threadX() * sizeof(Total), totals[threadX()]);
    }
}

cudaError_t launchCount(ByteJob job, cudaStream_t stream)
{
    // Every block must merge its counts through global memory, so once each SM has one, the grid is
    // only large enough to give each thread one full batch of loads.
    const unsigned maxBlocks = planRuns<Run>(job.counting.input, false).grid.x;
    const unsigned blocks = std::max<unsigned>(
        (job.counting.input.runs - 1) / (kShortRunsInFlight * kMaxReduceThreads) + 1,
        deviceFacts().processors);
    const size_t totalsBytes = sizeof(Total) * kMaxChannels * kByteLevels;
    return detail::launch<countBytesKernel>(
        {std::min(blocks, maxBlocks), dim3(kMaxReduceThreads), SpreadCounts::kBytes + totalsBytes},
        stream, job);
}

} // namespace

cudaError_t launchByteHistograms(const CountingJob& job, const Histograms& histograms,
                                 cudaStream_t stream)
{
    return launchCount({job, ByteJob::Result::Histograms, histograms, nullptr}, stream);
}

cudaError_t launchLevelCounts(const CountingJob& job, uint8_t* counts, cudaStream_t stream)
{
    return launchCount({job, ByteJob::Result::Counts, {}, counts}, stream);
}

cudaError_t launchEqualizingTable(const CountingJob& job, uint8_t* table, cudaStream_t stream)
{
    return launchCount({job, ByteJob::Result::EqualizingTable, {}, table}, stream);
}

} // namespace cv::warpcv::detail

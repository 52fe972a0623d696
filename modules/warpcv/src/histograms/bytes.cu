// SPDX-License-Identifier: Apache-2.0
// Counts each level of an 8U image. The last block to end makes the result of the totals.
#include "device/block_sums.cuh"
#include "histograms/spread_counts.cuh"
#include "reduce/launch_reduce.cuh"

#include <climits>

namespace cv::warpcv::detail {
namespace {

using namespace device;
using Run = ReduceRun<uint8_t, false>;
using Total = unsigned long long; ///< As atomicAdd spells it.

struct ByteJob {
    enum class Result { Histograms, Counts, EqualizingTable };

    CountingJob counting;
    Result result;
    Histograms histograms;
    uint8_t* out;
};

__device__ void countRuns(const CountingJob& job, const SpreadCounts& counts)
{
    constexpr int kPeriod = 12;
    int copies[kPeriod];
#pragma unroll
    for (int i = 0, channel = 0; i < kPeriod; ++i) {
        copies[i] = counts.copyFor(channel);
        channel = channel + 1 == job.channels ? 0 : channel + 1;
    }
    waitForPreviousKernel();
    forEachRun<Run>(job.input, [&](const Run& run) {
        const auto words = run.as<FourBytes>();
        forEachSelected<Run::kLength>(run.selected(), [&](int i) {
            SpreadCounts::add(copies[i % kPeriod], numberAt<int, uint8_t>(words, i));
        });
    });
    __syncthreads();
}

/// True in the last block, which then has the totals in place of its counts.
__device__ bool gatherTotals(const CountingJob& job, const SpreadCounts& counts)
{
    const int slots = job.channels * kByteLevels;
    for (int i = threadX(); i < slots; i += blockWidth()) {
        if (const Total count = counts.total(i / kByteLevels, i % kByteLevels))
            atomicAdd(reinterpret_cast<Total*>(job.totals) + i, count);
    }
    __syncthreads();
    const bool last =
        threadX() == 0 && takeTicket(job.finishedBlocks, gridDim.x - 1) == gridDim.x - 1;
    if (__syncthreads_and(last ? 0 : 1) != 0)
        return false;
    for (int i = threadX(); i < slots; i += blockWidth()) {
        reinterpret_cast<Total*>(sharedBytes())[i] = load<Total>(job.totals + i * sizeof(Total));
        store(job.totals + i * sizeof(Total), Total{0});
    }
    __syncthreads();
    return true;
}

__device__ void writeHistogram(const Bins& bins, const Total* totals)
{
    const auto levelOf = [&](int i) {
        const int64_t level =
            bins.levels != nullptr ? load<int>(bins.levels + i * sizeof(int)) : bins.even[i];
        return level < 0 ? 0 : static_cast<int>(level > kByteLevels ? kByteLevels : level);
    };
    for (unsigned bin = threadIdx.x; bin < static_cast<unsigned>(bins.size); bin += blockDim.x) {
        Total count = 0;
        for (int level = levelOf(bin), end = levelOf(bin + 1); level < end; ++level)
            count += totals[level];
        store(bins.counts + bin * sizeof(int), static_cast<int>(count > INT_MAX ? INT_MAX : count));
    }
}

/// The darkest level that is present becomes 0, unless it is the only one.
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
    countRuns(job.counting, counts);
    if (!gatherTotals(job.counting, counts))
        return;
    auto* totals = reinterpret_cast<Total*>(sharedBytes());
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
    const dim3 grid = planRuns<Run>(job.counting.input, false).grid;
    return detail::launch<countBytesKernel>({grid, dim3(kMaxReduceThreads), SpreadCounts::kBytes},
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

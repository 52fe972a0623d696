// SPDX-License-Identifier: Apache-2.0
// Histograms of depths other than 8U, in which each element finds its bin, and evenLevels.
#include "arithm/histograms/levels.cuh"
#include "runtime/launch_reduce.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;
using WideRun = ReduceRun<AnyElement<float>, false>;

constexpr int kFillThreads = 256;

struct WideJob {
    ReduceInput input;
    int channels;
    Histograms histograms;

    /// The bins of each channel that a block counts in shared memory. The grid's y index chooses
    /// which. If it is 0, every block counts all bins in global memory.
    int sharedBins;
};

__device__ bool hasFloatLevels(const WideJob& job)
{
    return job.input.first.depth == DEPTH_32F || job.input.first.depth == DEPTH_16F;
}

/// One block per channel sets its counts to 0, or to kInvalidCount if its levels decrease.
__global__ void __launch_bounds__(kMaxReduceThreads)
    clearKernel(const __grid_constant__ WideJob job)
{
    const Bins& bins = job.histograms.ofChannel[blockIdx.x];
    waitForPreviousKernel();
    const bool invalid =
        hasFloatLevels(job) ? levelsDecrease<float>(bins) : levelsDecrease<int>(bins);
    for (unsigned bin = threadIdx.x; bin < static_cast<unsigned>(bins.size); bin += blockDim.x)
        storeAt(bins.counts, bin, invalid ? kInvalidCount : 0);
}

/// The bin that holds `value`, or -1 if there is none.
__device__ int evenBinOf(const EvenBins& even, int value)
{
    const uint32_t offset = static_cast<uint32_t>(value) - static_cast<uint32_t>(even.lowest);
    const bool isWide = offset < even.wideBins * even.wide.width;
    // Without the one value that each wide bin has extra, all the bins would be narrow.
    const uint32_t dividend = isWide ? offset : offset - even.wideBins;
    const BinWidth divisor = isWide ? even.wide : even.narrow;
    const auto bin = static_cast<uint32_t>(uint64_t{dividend} * divisor.inverse >> 32);
    const bool tooLow = dividend - bin * divisor.width >= divisor.width;
    return value < even.lowest || value > even.highest ? -1
                                                       : static_cast<int>(bin) + (tooLow ? 1 : 0);
}

/// Binary search of the levels for the bin that holds `value`. Returns -1 if there is none.
__device__ int searchedBinOf(const Bins& bins, bool ofFloats, float value)
{
    int below = -1;
    for (int beyond = bins.size + 1; beyond - below > 1;) {
        const int middle = below + (beyond - below) / 2;
        const uint8_t* address = bins.levels + middle * sizeof(int);
        const float level =
            ofFloats ? load<float>(address) : static_cast<float>(load<int>(address));
        (level <= value ? below : beyond) = middle;
    }
    return below == bins.size ? -1 : below;
}

__global__ void __launch_bounds__(kMaxReduceThreads, kReduceBlocksPerProcessor)
    countWideKernel(const __grid_constant__ WideJob job)
{
    auto* shared = reinterpret_cast<unsigned*>(sharedBytes());
    const auto countsOf = [&](int channel) {
        return reinterpret_cast<unsigned*>(job.histograms.ofChannel[channel].counts);
    };
    const int slots = job.channels * job.sharedBins;
    const int firstBin = static_cast<int>(blockIdx.y) * job.sharedBins;
    const bool ofFloats = hasFloatLevels(job);
    for (int i = threadX(); i < slots; i += blockWidth())
        shared[i] = 0;
    __syncthreads();
    waitForPreviousKernel();
    forEachRun<WideRun>(job.input, [&](const WideRun& run) {
        const auto values = run.as<float>();
        // A bit for every element of the first channel.
        const uint32_t ofChannel = kWholeRun<WideRun::kLength> / ((1U << job.channels) - 1);
#pragma unroll 1
        for (int channel = 0; channel < job.channels; ++channel) {
            const Bins bins = job.histograms.ofChannel[channel];
            const auto countEach = [&](auto binOf) {
                forEachSelected<WideRun::kLength>(
                    run.selected() & ofChannel << channel, [&](int i) {
                        const int bin = binOf(values[i]);
                        if (within(bin - firstBin, job.sharedBins))
                            atomicAdd(shared + channel * job.sharedBins + bin - firstBin, 1U);
                        else if (bin >= 0 && slots == 0)
                            atomicAdd(countsOf(channel) + bin, 1U);
                    });
            };
            if (bins.levels == nullptr)
                countEach(
                    [&](float value) { return evenBinOf(bins.even, static_cast<int>(value)); });
            else if (load<int>(bins.counts) != kInvalidCount)
                countEach([&](float value) { return searchedBinOf(bins, ofFloats, value); });
        }
    });
    __syncthreads();
    for (int i = threadX(); i < slots; i += blockWidth()) {
        if (shared[i] != 0)
            atomicAdd(countsOf(i / job.sharedBins) + firstBin + i % job.sharedBins, shared[i]);
    }
}

struct LevelsJob {
    int lowest;
    uint32_t gap, wider;
    int count;
    uint8_t* out;
};

__global__ void evenLevelsKernel(const __grid_constant__ LevelsJob job)
{
    const int i = static_cast<int>(blockIdx.x) * blockWidth() + threadX();
    waitForPreviousKernel();
    if (i < job.count)
        store(job.out + i * sizeof(int),
              job.lowest + i * job.gap + min(static_cast<uint32_t>(i), job.wider));
}

} // namespace

cudaError_t launchWideHistograms(const CountingJob& job, const Histograms& histograms,
                                 cudaStream_t stream)
{
    int maxBins = 0;
    for (const Bins& bins : histograms.ofChannel)
        maxBins = std::max(maxBins, bins.size);
    // A picture's values crowd into few bins, so reading it many times beats global atomics.
    constexpr int kMostSlices = 24;
    const int slices =
        divideUp(maxBins, static_cast<int>(kMaxSharedBytes / sizeof(unsigned)) / job.channels);
    WideJob wide{job.input, job.channels, histograms,
                 slices <= kMostSlices ? divideUp(maxBins, slices) : 0};
    if (const cudaError_t status = detail::launch<clearKernel>(
            {dim3(job.channels), dim3(kMaxReduceThreads), 0}, stream, wide))
        return status;
    LaunchShape shape = planRuns<WideRun>(wide.input, false);
    if (wide.sharedBins != 0)
        shape.grid = dim3(divideUp(static_cast<int>(shape.grid.x), slices), slices);
    shape.sharedBytes = sizeof(unsigned) * wide.sharedBins * job.channels;
    return detail::launch<countWideKernel>(shape, stream, wide);
}

cudaError_t launchEvenLevels(int lowest, uint32_t range, int count, uint8_t* out,
                             cudaStream_t stream)
{
    return detail::launch<evenLevelsKernel>(
        {dim3(divideUp(count, kFillThreads)), dim3(kFillThreads), 0}, stream,
        LevelsJob{lowest, range / (count - 1), range % (count - 1), count, out});
}

} // namespace cv::warpcv::detail

// SPDX-License-Identifier: Apache-2.0
#include "reduce/launch_reduce.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;
using Run = ReduceRun<uint8_t, false>;

struct HistogramJob {
    ReduceInput input;
    unsigned long long* counts; ///< As atomicAdd spells it.
};

__global__ void __launch_bounds__(kMaxReduceThreads, kReduceBlocksPerProcessor)
    histogramKernel(const __grid_constant__ HistogramJob job)
{
    auto* counts = reinterpret_cast<unsigned*>(sharedBytes());
    for (int level = threadX(); level < kByteLevels; level += blockWidth())
        counts[level] = 0;
    __syncthreads();
    waitForPreviousKernel();
    forEachRun<Run>(job.input, [&](const Run& run) {
        const auto levels = run.as<int>();
        forEachSelected<Run::kLength>(run.selected(),
                                      [&](int i) { atomicAdd(&counts[levels[i]], 1U); });
    });
    __syncthreads();
    for (int level = threadX(); level < kByteLevels; level += blockWidth())
        atomicAdd(&job.counts[level], static_cast<unsigned long long>(counts[level]));
}

} // namespace

cudaError_t launchHistogram(const ReduceInput& input, void* counts, cudaStream_t stream)
{
    HistogramJob job{input, static_cast<unsigned long long*>(counts)};
    LaunchShape shape = planRuns<Run>(job.input, false);
    shape.sharedBytes = kByteLevels * sizeof(unsigned);
    return detail::launch<histogramKernel>(shape, stream, job);
}

} // namespace cv::warpcv::detail

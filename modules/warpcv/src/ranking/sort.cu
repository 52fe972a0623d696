// SPDX-License-Identifier: Apache-2.0
// A descending merge sort in which each key finds its rank by counting the keys that go before it.
//
// Unlike a library's sort, it needs few launches for a short list, drops keys that cannot be among
// the best, and runs on the emulator.
#include "device/core/array.cuh"
#include "device/core/dependent_launch.cuh"
#include "device/core/warp_size.hpp"
#include "ranking/ranking_launch.hpp"
#include "runtime/launch.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

/// Equal keys keep their order.
__device__ __forceinline__ bool goesBefore(Key other, Key own, bool otherIsEarlier)
{
    return otherIsEarlier ? other >= own : other > own;
}

struct Batch {
    Key keys[kSortedBatch];
    unsigned equals[kSortedBatch]; ///< For each rank, how many equal keys have been placed.
};

__global__ void __launch_bounds__(kSortedBatch) sortBatchKernel(const __grid_constant__ SortJob job)
{
    const unsigned first = blockIdx.x * kSortedBatch;
    const unsigned count = min(job.count - first, unsigned{kSortedBatch});
    Batch& batch = *sharedArray<Batch>();
    waitForPreviousKernel();
    const Key own = threadIdx.x < count ? loadAt<Key>(job.from, first + threadIdx.x) : 0;
    batch.keys[threadIdx.x] = own;
    batch.equals[threadIdx.x] = 0;
    __syncthreads();
    if (threadIdx.x >= count)
        return;
    unsigned greater = 0;
    for (unsigned done = 0; done < count; done += kWarpLanes) {
#pragma unroll
        for (unsigned i = 0; i < kWarpLanes; ++i)
            greater += batch.keys[done + i] > own ? 1 : 0;
    }
    storeAt(job.to, first + greater + atomicAdd(batch.equals + greater, 1U), own);
}

/// A thread's binary searches of all the sequences advance together, so that their loads overlap.
__global__ void __launch_bounds__(kSortedBatch) mergeKernel(const __grid_constant__ SortJob job)
{
    const unsigned index = blockIdx.x * kSortedBatch + threadIdx.x;
    const unsigned inSequence = index & (job.width - 1);
    const unsigned first = index & ~(job.width * kMergedSequences - 1);
    waitForPreviousKernel();
    if (index >= job.count || inSequence >= job.kept)
        return;
    const Key own = loadAt<Key>(job.from, index);
    const unsigned longest = min(job.width, job.kept);
    Array<unsigned, kMergedSequences> before{};
#pragma unroll 1
    for (unsigned stride = 1U << (31 - __clz(static_cast<int>(longest | 1U))); stride != 0;
         stride /= 2) {
#pragma unroll
        for (int i = 0; i < static_cast<int>(kMergedSequences); ++i) {
            const unsigned probe = first + i * job.width + before[i] + stride - 1;
            const bool exists = before[i] + stride <= longest && probe < job.count;
            if (goesBefore(loadAt<Key>(job.from, exists ? probe : index), own,
                           exists && probe < index))
                before[i] += stride;
        }
    }
    unsigned rank = 0;
#pragma unroll
    for (const unsigned count : before.items)
        rank += count;
    if (rank < job.kept)
        storeAt(job.to, first + rank, own);
}

} // namespace

cudaError_t launchSortBatches(const SortJob& job, cudaStream_t stream)
{
    return launch<sortBatchKernel>(shapeForItems(job.count, kSortedBatch, sizeof(Batch)), stream,
                                   job);
}

cudaError_t launchMerge(const SortJob& job, cudaStream_t stream)
{
    return launch<mergeKernel>(shapeForItems(job.count, kSortedBatch), stream, job);
}

} // namespace cv::warpcv::detail

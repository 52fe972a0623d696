// SPDX-License-Identifier: Apache-2.0
// A merge sort in which every key finds its own place, by a binary search of the other stretch.
//
// Unlike a library's sort, it reads its count from the device, drops what cannot be among the best,
// and runs on the emulator.
#include "device/dependent_launch.cuh"
#include "device/list.cuh"
#include "peaks/kernels.hpp"
#include "runtime/launch.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kSortThreads = 1024;
constexpr int kMergeThreads = 256;

/// Moves key `index` of `count` to its place in the merge of its stretch and the one beside it.
template <class Read, class Write>
__device__ __forceinline__ void mergeKey(unsigned index, unsigned count, unsigned width,
                                         unsigned kept, Read read, Write write)
{
    const unsigned inStretch = index & (width - 1);
    if (inStretch >= kept)
        return;
    const unsigned otherStart = (index - inStretch) ^ width;
    const unsigned others = otherStart < count ? min(min(count - otherStart, width), kept) : 0;
    const Key key = read(index);
    const bool othersWinTies = otherStart < index;
    const unsigned rank = inStretch + countLeading(others, [&](unsigned i) {
                              const Key other = read(otherStart + i);
                              return other > key || (othersWinTies && other == key);
                          });
    if (rank < kept)
        write((index & ~(2 * width - 1)) + rank, key);
}

__global__ void __launch_bounds__(kSortThreads) sortBatchKernel(const __grid_constant__ List list)
{
    const unsigned first = blockIdx.x * kSortedBatch;
    waitForPreviousKernel();
    const unsigned length = lengthOf(list);
    if (first >= length)
        return;
    const unsigned count = min(length - first, unsigned{kSortedBatch});
    Key* const keys = sharedArray<Key>();
    unsigned from = 0;
    for (unsigned i = threadIdx.x; i < count; i += kSortThreads)
        keys[i] = loadAt<Key>(list.items(), first + i);
    __syncthreads();
    for (unsigned width = 1; width < count; width *= 2) {
        const unsigned to = from ^ kSortedBatch;
        for (unsigned i = threadIdx.x; i < count; i += kSortThreads)
            mergeKey(
                i, count, width, count, [&](unsigned at) { return keys[from + at]; },
                [&](unsigned at, Key key) { keys[to + at] = key; });
        from = to;
        __syncthreads();
    }
    for (unsigned i = threadIdx.x; i < count; i += kSortThreads)
        storeAt(list.items(), first + i, keys[from + i]);
}

__global__ void __launch_bounds__(kMergeThreads) mergeKernel(const __grid_constant__ MergeJob job)
{
    const unsigned index = blockIdx.x * kMergeThreads + threadIdx.x;
    waitForPreviousKernel();
    if (index < job.count)
        mergeKey(
            index, job.count, job.width, job.kept,
            [&](unsigned at) { return loadAt<Key>(job.from, at); },
            [&](unsigned at, Key key) { storeAt(job.to, at, key); });
}

} // namespace

cudaError_t launchSortBatches(const List& keys, cudaStream_t stream)
{
    return launch<sortBatchKernel>({dim3(divideUp(keys.capacity, kSortedBatch)), dim3(kSortThreads),
                                    2 * kSortedBatch * sizeof(Key)},
                                   stream, keys);
}

cudaError_t launchMerge(const MergeJob& job, cudaStream_t stream)
{
    return launch<mergeKernel>({dim3(divideUp(job.count, kMergeThreads)), dim3(kMergeThreads), 0},
                               stream, job);
}

} // namespace cv::warpcv::detail

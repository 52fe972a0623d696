// SPDX-License-Identifier: Apache-2.0
// Writes each query's nearest matches, from its best two keys or from a row of distances.
#include "device/core/dependent_launch.cuh"
#include "device/core/threads.cuh"
#include "features/matcher/match_keys.cuh"
#include "runtime/launch.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kTableThreads = 256;

__global__ void __launch_bounds__(kTableThreads)
    keysToTableKernel(const __grid_constant__ KeysToTableJob job)
{
    const int query = static_cast<int>(blockIdx.x) * kTableThreads + threadX();
    waitForPreviousKernel();
    for (int rank = 0; rank < job.table.ranks && query < job.queries; ++rank) {
        Key key = loadAt<Key>(job.keys, size_t{2} * query + rank);
        if (job.reverseKeys != nullptr && highHalf(key) < kNoDistance &&
            lowHalf(loadAt<Key>(job.reverseKeys, size_t{2} * lowHalf(key))) !=
                static_cast<uint32_t>(query))
            key = kNoMatch;
        writeMatch(job.table, query, rank, key);
    }
}

/// A block takes a query. Each thread holds the best of its own columns, and only the thread whose
/// match was taken needs to look for another.
__global__ void __launch_bounds__(kTableThreads)
    matrixToTableKernel(const __grid_constant__ MatrixToTableJob job)
{
    __shared__ Key ofWarps[2][kTableThreads / kWarpLanes];
    const Image& matrix = job.matrix;
    const auto bestFrom = [&](Key lowest, int first, int stride) {
        Key best = kNoMatch;
#pragma unroll 4
        for (int64_t column = first; column < matrix.cols; column += stride) {
            const Key key = keyOf(loadAt<uint32_t>(matrix.row(blockIdx.x), column),
                                  static_cast<uint32_t>(column));
            best = key >= lowest ? smallerOf(best, key) : best;
        }
        return best;
    };
    waitForPreviousKernel();
    Key own = bestFrom(0, threadX(), kTableThreads);
    for (int rank = 0; rank < job.table.ranks; ++rank) {
        const Key ofWarp = smallestOfLanes(own);
        if (threadX() % kWarpLanes == 0)
            ofWarps[rank % 2][threadX() / kWarpLanes] = ofWarp;
        __syncthreads();
        Key best = kNoMatch;
        for (const Key key : ofWarps[rank % 2])
            best = smallerOf(best, key);
        if (highHalf(best) >= kNoDistance) {
            for (int rest = rank + threadX(); rest < job.table.ranks; rest += kTableThreads)
                writeMatch(job.table, job.firstQuery + static_cast<int>(blockIdx.x), rest,
                           kNoMatch);
            return;
        }
        if (ofWarp != best)
            continue;
        const int winner = static_cast<int>(lowHalf(best) % kTableThreads);
        const Key next = smallestOfLanes(bestFrom(
            best + 1, winner + threadX() % kWarpLanes * kTableThreads, kWarpLanes * kTableThreads));
        if (threadX() != winner)
            continue;
        own = next;
        writeMatch(job.table, job.firstQuery + static_cast<int>(blockIdx.x), rank,
                   keyOf(highHalf(best), loadAt<uint32_t>(matrix.row(matrix.rows), lowHalf(best))));
    }
}

} // namespace

cudaError_t launchKeysToTable(const KeysToTableJob& job, cudaStream_t stream)
{
    return launch<keysToTableKernel>(
        {dim3(divideUp(job.queries, kTableThreads)), dim3(kTableThreads), 0}, stream, job);
}

cudaError_t launchMatrixToTable(const MatrixToTableJob& job, cudaStream_t stream)
{
    return launch<matrixToTableKernel>({dim3(job.matrix.rows), dim3(kTableThreads), 0}, stream,
                                       job);
}

} // namespace cv::warpcv::detail

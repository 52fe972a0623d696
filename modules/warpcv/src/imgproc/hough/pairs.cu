// SPDX-License-Identifier: Apache-2.0
// Finds the point pairs of Guil's method. A pair's key is the bitwise complement of its level and
// its points' indices, so a descending sort groups the pairs by level, in raster order.
#include "imgproc/hough/angles.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kPointsPerBlock = kVoteThreads / kWarpLanes;
constexpr int kIndexBits = PairSearch::kIndexBits;

__device__ __forceinline__ OrientedPoint pointAt(const PairSearch& search, unsigned index)
{
    return OrientedPoint::of(loadAt<Key>(search.points, index));
}

__device__ __forceinline__ float2 between(PackedPoint from, PackedPoint to)
{
    return make_float2(static_cast<float>(to.x() - from.x()),
                       static_cast<float>(to.y() - from.y()));
}

__device__ __forceinline__ float lengthOf(float2 line)
{
    return sqrtf(__fmaf_rn(line.x, line.x, __fmul_rn(line.y, line.y)));
}

struct PairJob {
    PairSearch search;
    List found; ///< Absent while counting.
};

/// A warp takes one first point, and tests the points in the rows within maxDistance of it.
__global__ void __launch_bounds__(kVoteThreads) pairsKernel(const __grid_constant__ PairJob job)
{
    const PairSearch& search = job.search;
    const unsigned count = search.count;
    const unsigned index = blockIdx.x * kPointsPerBlock + threadIdx.x / kWarpLanes;
    waitForPreviousKernel();
    if (index >= count)
        return;
    const OrientedPoint first = pointAt(search, index);
    uint8_t* counts = search.counts.row(index * PairSearch::kPairBands / count);
    const float levelsPerRadian = LevelTable{nullptr, nullptr, search.levels}.levelsPerRadian();
    const unsigned above = countLeading(index, [&](unsigned i) {
        return between(pointAt(search, i).point, first.point).y > search.maxDistance;
    });
    for (unsigned other = above + threadIdx.x % kWarpLanes; other < count; other += kWarpLanes) {
        const OrientedPoint second = pointAt(search, other);
        const float2 line = between(second.point, first.point);
        if (-line.y > search.maxDistance)
            break;
        if (fabsf(line.x) > search.maxDistance ||
            wrapAngle(first.angle - second.angle - search.xi) > search.tolerance ||
            lengthOf(line) > search.maxDistance)
            continue;
        const int level =
            __float2int_rn(wrapAngle(atan2f(line.y, line.x) - first.angle) * levelsPerRadian);
        if (job.found.data == nullptr)
            addVotes(counts, level);
        else if (loadAt<int>(counts, level) < search.limit)
            append(job.found, ~((Key(level) << kIndexBits | index) << kIndexBits | other));
    }
}

/// An exclusive prefix sum over the bands, with a thread for each level.
__global__ void __launch_bounds__(kWarpLanes)
    earlierBandsKernel(const __grid_constant__ PairSearch search)
{
    constexpr int kBatch = 16;
    const int level = static_cast<int>(blockIdx.x) * kWarpLanes + threadX();
    waitForPreviousKernel();
    if (level > search.levels)
        return;
    uint64_t earlier = 0;
    for (int band = 0; band < PairSearch::kPairBands; band += kBatch) {
        Array<unsigned, kBatch> own;
#pragma unroll
        for (int i = 0; i < kBatch; ++i)
            own[i] = loadAt<unsigned>(search.counts.row(band + i), level);
#pragma unroll
        for (int i = 0; i < kBatch; ++i) {
            storeAt(search.counts.row(band + i), level,
                    static_cast<int>(earlier < INT_MAX ? earlier : INT_MAX));
            earlier += own[i];
        }
    }
}

/// Thread i writes pair i and the range of level i.
__global__ void __launch_bounds__(kVoteThreads)
    tabulateKernel(const __grid_constant__ PairTableJob job)
{
    const int index = static_cast<int>(blockIdx.x) * kVoteThreads + threadX();
    waitForPreviousKernel();
    if (index < job.count) {
        constexpr unsigned kIndices = 1U << kIndexBits;
        const Key key = ~loadAt<Key>(job.keys, index);
        const OrientedPoint first = pointAt(job.search, key / kIndices % kIndices);
        const PackedPoint second = pointAt(job.search, key % kIndices).point;
        storeAt(
            job.pairs, index,
            PointPair{first.point, second, first.angle, lengthOf(between(second, first.point))});
    }
    if (index <= job.search.levels) {
        const auto below = [&](int level) {
            return countLeading(job.count, [&](unsigned i) {
                return static_cast<int>(~loadAt<Key>(job.keys, i) >> 2 * kIndexBits) < level;
            });
        };
        const unsigned first = below(index);
        storeAt(job.ranges, index,
                LevelRange{first,
                           min(below(index + 1) - first, static_cast<unsigned>(job.search.limit))});
    }
}

} // namespace

cudaError_t launchListPairs(const PairSearch& search, const List& found, cudaStream_t stream)
{
    return launch<pairsKernel>(
        {dim3(divideUp(search.count, kPointsPerBlock)), dim3(kVoteThreads), 0}, stream,
        PairJob{search, found});
}

cudaError_t launchCountPairs(const PairSearch& search, cudaStream_t stream)
{
    if (const cudaError_t status = launchListPairs(search, {}, stream))
        return status;
    return launch<earlierBandsKernel>(shapeForItems(search.levels + 1, kWarpLanes), stream, search);
}

cudaError_t launchTabulatePairs(const PairTableJob& job, cudaStream_t stream)
{
    const int count = std::max(job.count, job.search.levels + 1);
    return launch<tabulateKernel>(shapeForItems(count, kVoteThreads), stream, job);
}

} // namespace cv::warpcv::detail

// SPDX-License-Identifier: Apache-2.0
// CLAHE's first kernel: one block per tile builds that tile's look-up table, or its sorted list.
#include "arithm/histograms/clahe_curve.cuh"
#include "arithm/histograms/short_runs.cuh"
#include "arithm/histograms/spread_counts.cuh"
#include "arithm/tuning.hpp"
#include "device/collective/block_sums.cuh"
#include "device/core/dependent_launch.cuh"
#include "runtime/launch.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

/// Calls `count` with the level of each pixel of the block's tile. Ends with a barrier.
template <class T, class Count>
__device__ void forEachInTile(const ClaheJob& job, Count count)
{
    constexpr int kRun = ShortRun<T>::kLength;
    const int left = static_cast<int>(blockIdx.x) % job.tilesAcross * job.tileCols;
    const int top = static_cast<int>(blockIdx.x) / job.tilesAcross * job.tileRows;
    const int inside = min(max(job.src.cols - left, 0), job.tileCols);
    const auto rowOf = [&](unsigned y) {
        return Reflect101()(top + static_cast<int>(y), job.src.rows);
    };

    const unsigned runs = (inside + kRun - 1) / kRun;
    const auto start = [&](unsigned i) {
        const int x = static_cast<int>(i % runs) * kRun;
        const unsigned y = rowOf(i / runs);
        return ShortRun<T>{{{job.src, job.depth}, left + x, y, job.src.cols},
                           selectRange<kRun>(0, inside - x)};
    };
    forEachShortRun(threadIdx.x, runs * job.tileRows, blockDim.x, start,
                    [&](const ShortRun<T>& run) {
                        run.forEach([&](int /*index*/, int value) { count(value >> job.shift); });
                    });
    const unsigned outside = job.tileCols - inside;
    for (unsigned i = threadIdx.x; i < outside * job.tileRows; i += blockDim.x) {
        const int x = Reflect101()(left + inside + static_cast<int>(i % outside), job.src.cols);
        count(load<T>(job.src.row(rowOf(i / outside)) + x * sizeof(T)) >> job.shift);
    }
    __syncthreads();
}

template <class T, class CountOf>
__device__ void writeTable(const ClaheJob& job, uint32_t* ofWarps, CountOf countOf)
{
    const auto levels = static_cast<uint32_t>(job.levels);
    const auto clipped = [&](uint32_t level) {
        return level < levels ? min(countOf(level), job.clipLimit) : 0;
    };
    uint32_t kept = 0;
    for (uint32_t level = threadIdx.x; level < levels; level += blockDim.x)
        kept += clipped(level);
    const ClaheCurve curve(job, sumInBlock(kept, ofWarps).total);

    uint32_t earlier = 0;
    for (uint32_t first = 0; first < levels; first += blockDim.x) {
        const uint32_t level = first + threadIdx.x;
        const BlockSums<uint32_t> sums = sumInBlock(clipped(level), ofWarps);
        if (level < levels)
            store(job.tables + (size_t{blockIdx.x} * levels + level) * sizeof(T),
                  curve.at<T>(level, earlier + sums.upToOwn));
        earlier += sums.total;
    }
}

constexpr int kMaxTableThreads = 1024;

__global__ void __launch_bounds__(kMaxTableThreads)
    byteTablesKernel(const __grid_constant__ ClaheJob job)
{
    const SpreadCounts counts(1);
    waitForPreviousKernel();
    forEachInTile<uint8_t>(
        job, [copy = counts.copyFor(0)](int level) { SpreadCounts::add(copy, level); });
    // The block has a thread for each level.
    const uint32_t own = threadX() < job.levels ? counts.total(0, threadX()) : 0;
    writeTable<uint8_t>(job, reinterpret_cast<uint32_t*>(sharedBytes()),
                        [=](uint32_t /*level*/) { return own; });
}

/// The address of pixel `index` of the block's tile, in row-major order.
template <class T>
__device__ const uint8_t* pixelOfTile(const ClaheJob& job, int index)
{
    const int tile = static_cast<int>(blockIdx.x);
    const int x = tile % job.tilesAcross * job.tileCols + index % job.tileCols;
    const int y = tile / job.tilesAcross * job.tileRows + index / job.tileCols;
    return job.src.row(Reflect101()(y, job.src.rows)) + Reflect101()(x, job.src.cols) * sizeof(T);
}

/// For 8U tiles of at most kTinyPixelsPerThread pixels for each thread, which are latency-bound.
constexpr int kTinyPixelsPerThread = 8;

__global__ void __launch_bounds__(kMaxTableThreads)
    tinyTablesKernel(const __grid_constant__ ClaheJob job)
{
    auto* const counts = sharedArray<unsigned>();
    if (threadX() < kByteLevels)
        counts[threadX()] = 0;
    __syncthreads();
    waitForPreviousKernel();
    const int area = job.tileCols * job.tileRows;
    uint8_t pixels[kTinyPixelsPerThread] = {};
#pragma unroll
    for (int i = 0; i < kTinyPixelsPerThread && threadX() + i * blockWidth() < area; ++i)
        pixels[i] = load<uint8_t>(pixelOfTile<uint8_t>(job, threadX() + i * blockWidth()));
#pragma unroll
    for (int i = 0; i < kTinyPixelsPerThread && threadX() + i * blockWidth() < area; ++i)
        atomicAdd(counts + (pixels[i] >> job.shift), 1U);
    __syncthreads();
    writeTable<uint8_t>(job, counts + kByteLevels, [=](uint32_t level) { return counts[level]; });
}

__global__ void __launch_bounds__(kMaxTableThreads)
    wordTablesKernel(const __grid_constant__ ClaheJob job)
{
    auto* counts = reinterpret_cast<unsigned*>(job.counts) + size_t{blockIdx.x} * job.levels;
    waitForPreviousKernel();
    for (int level = threadX(); level < job.levels; level += blockWidth())
        counts[level] = 0;
    __syncthreads();
    forEachInTile<uint16_t>(job, [=](int level) { atomicAdd(counts + level, 1U); });
    writeTable<uint16_t>(job, reinterpret_cast<uint32_t*>(sharedBytes()),
                         [=](uint32_t level) { return counts[level]; });
}

/// Bitonic sort. Every thread of the block must call it, and `count` must be a power of two.
__device__ void sortInBlock(uint16_t* values, int count)
{
    for (int sorted = 2; sorted <= count; sorted *= 2) {
        for (int distance = sorted / 2; distance > 0; distance /= 2) {
            for (int pair = threadX(); pair < count / 2; pair += blockWidth()) {
                const int first = 2 * pair - (pair & (distance - 1));
                const uint16_t a = values[first];
                const uint16_t b = values[first + distance];
                if ((a > b) == ((first & sorted) == 0)) {
                    values[first] = b;
                    values[first + distance] = a;
                }
            }
            __syncthreads();
        }
    }
}

struct SortJob {
    ClaheJob clahe;
    int padded; ///< A tile's area, rounded up to a power of two.
};

constexpr int kWarpSumsBytes = kWarpLanes * sizeof(uint32_t);

__global__ void __launch_bounds__(kMaxTableThreads)
    sortedListsKernel(const __grid_constant__ SortJob sort)
{
    const ClaheJob& job = sort.clahe;
    auto* const values = sharedArray<uint16_t>(kWarpSumsBytes);
    const int area = job.tileCols * job.tileRows;
    waitForPreviousKernel();
    for (int i = threadX(); i < sort.padded; i += blockWidth())
        values[i] =
            i < area ? load<uint16_t>(pixelOfTile<uint16_t>(job, i)) >> job.shift : UINT16_MAX;
    __syncthreads();
    sortInBlock(values, sort.padded);

    const auto limit = static_cast<int>(job.clipLimit);
    uint32_t length = 0;
    for (int first = 0; first < area; first += blockWidth()) {
        const int i = first + threadX();
        const bool kept = i < area && (i < limit || values[i - limit] != values[i]);
        const BlockSums<uint32_t> sums = sumInBlock(kept ? 1U : 0U, sharedArray<uint32_t>());
        if (kept)
            storeAt(job.tables, size_t{blockIdx.x} * area + length + sums.upToOwn - 1, values[i]);
        length += sums.total;
    }
    if (threadX() == 0)
        storeAt(job.counts, blockIdx.x, length);
}

} // namespace

cudaError_t launchClaheTables(const ClaheJob& job, cudaStream_t stream)
{
    const dim3 tiles(job.tilesAcross * job.tilesDown);
    if (job.hasSortedLists()) {
        const int padded = nextPowerOfTwo(job.tileCols * job.tileRows, job.levels);
        const int threads = std::clamp(padded / 2, int{kWarpLanes}, kMaxTableThreads);
        return launch<sortedListsKernel>(
            {tiles, dim3(threads), kWarpSumsBytes + padded * sizeof(uint16_t)}, stream,
            SortJob{job, padded});
    }
    if (job.depth != DEPTH_8U)
        return launch<wordTablesKernel>({tiles, dim3(kMaxTableThreads), kWarpSumsBytes}, stream,
                                        job);
    const int area = job.tileCols * job.tileRows;
    if (area <= kByteLevels || (area <= kTinyPixelsPerThread * kMaxTableThreads &&
                                suitsLightKernel(1.0 * area * tiles.x, tuning::kLightClaheWaves))) {
        const int threads = std::max(nextPowerOfTwo(area / 2.0, kMaxTableThreads), kByteLevels);
        return launch<tinyTablesKernel>(
            {tiles, dim3(threads), (kByteLevels + kWarpLanes) * sizeof(uint32_t)}, stream, job);
    }
    const bool isSmall = area <= tuning::kSmallClaheTilePixels;
    return launch<byteTablesKernel>(
        {tiles, dim3(isSmall ? kByteLevels : kMaxTableThreads), SpreadCounts::kBytes}, stream, job);
}

} // namespace cv::warpcv::detail

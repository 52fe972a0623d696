// SPDX-License-Identifier: Apache-2.0
// CLAHE's first launch, in which a block makes each tile's table.
#include "device/block_sums.cuh"
#include "device/dependent_launch.cuh"
#include "histograms/short_runs.cuh"
#include "histograms/spread_counts.cuh"
#include "runtime/launch.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

/// Calls `count` with each value of the block's tile.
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

/// What the limit cuts off is shared out evenly, and the remainder at even steps, as on the CPU.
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
    const uint32_t area = job.tileCols * job.tileRows;
    const uint32_t excess = area - sumInBlock(kept, ofWarps).total;
    const uint32_t remainder = excess % levels;
    const uint32_t step = levels / max(remainder, 1U);
    const float scale = __fdiv_rn(static_cast<float>(levels - 1), static_cast<float>(area));

    uint32_t earlier = 0;
    for (uint32_t first = 0; first < levels; first += blockDim.x) {
        const uint32_t level = first + threadIdx.x;
        const BlockSums<uint32_t> sums = sumInBlock(clipped(level), ofWarps);
        const uint32_t shared = excess / levels * (level + 1) + min(level / step + 1, remainder);
        if (level < levels)
            store(job.tables + (size_t{blockIdx.x} * levels + level) * sizeof(T),
                  roundTo<T>(static_cast<float>(earlier + sums.upToOwn + shared) * scale));
        earlier += sums.total;
    }
}

constexpr int kMostTableThreads = 1024;

__global__ void __launch_bounds__(kMostTableThreads)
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

/// For a tile with no more pixels than a block has threads, whose time is all latency.
__global__ void __launch_bounds__(kByteLevels)
    tinyTablesKernel(const __grid_constant__ ClaheJob job)
{
    auto* const counts = sharedArray<unsigned>();
    counts[threadX()] = 0;
    const int x =
        static_cast<int>(blockIdx.x) % job.tilesAcross * job.tileCols + threadX() % job.tileCols;
    const int y =
        static_cast<int>(blockIdx.x) / job.tilesAcross * job.tileRows + threadX() / job.tileCols;
    const uint8_t* pixel =
        job.src.row(Reflect101()(y, job.src.rows)) + Reflect101()(x, job.src.cols);
    __syncthreads();
    waitForPreviousKernel();
    if (threadX() < job.tileCols * job.tileRows)
        atomicAdd(counts + (load<uint8_t>(pixel) >> job.shift), 1U);
    __syncthreads();
    writeTable<uint8_t>(job, counts + kByteLevels, [=](uint32_t level) { return counts[level]; });
}

__global__ void __launch_bounds__(kMostTableThreads)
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

} // namespace

cudaError_t launchClaheTables(const ClaheJob& job, cudaStream_t stream)
{
    const dim3 tiles(job.tilesAcross * job.tilesDown);
    if (job.depth != DEPTH_8U)
        return launch<wordTablesKernel>(
            {tiles, dim3(kMostTableThreads), kWarpLanes * sizeof(uint32_t)}, stream, job);
    if (job.tileCols * job.tileRows <= kByteLevels)
        return launch<tinyTablesKernel>(
            {tiles, dim3(kByteLevels), (kByteLevels + kWarpLanes) * sizeof(uint32_t)}, stream, job);
    const bool isSmall = job.tileCols * job.tileRows <= 16 * kMostTableThreads;
    return launch<byteTablesKernel>(
        {tiles, dim3(isSmall ? kByteLevels : kMostTableThreads), SpreadCounts::kBytes}, stream,
        job);
}

} // namespace cv::warpcv::detail

// SPDX-License-Identifier: Apache-2.0
// CLAHE: a block makes each tile's table, and then every pixel blends the four nearest.
#include "device/block_sums.cuh"
#include "device/column_writer.cuh"
#include "device/dependent_launch.cuh"
#include "device/element_run.cuh"
#include "histograms/spread_counts.cuh"
#include "runtime/launch.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

/// Calls `count` with each value of the block's tile.
template <class T, class Count>
__device__ void forEachInTile(const ClaheJob& job, Count count)
{
    constexpr int kRun = 32 / sizeof(T);
    const int left = static_cast<int>(blockIdx.x) % job.tilesAcross * job.tileCols;
    const int top = static_cast<int>(blockIdx.x) / job.tilesAcross * job.tileRows;
    const int inside = min(max(job.src.cols - left, 0), job.tileCols);
    const auto rowOf = [&](unsigned y) {
        return Reflect101()(top + static_cast<int>(y), job.src.rows);
    };

    const unsigned runs = (inside + kRun - 1) / kRun;
    for (unsigned i = threadIdx.x; i < runs * job.tileRows; i += blockDim.x) {
        const int x = static_cast<int>(i % runs) * kRun;
        const auto words =
            InputRun<T, kRun>({job.src, job.depth}, left + x, rowOf(i / runs), job.src.cols)
                .template as<FourBytes>();
        forEachSelected<kRun>(selectRange<kRun>(0, inside - x),
                              [&](int e) { count(numberAt<int, T>(words, e) >> job.shift); });
    }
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

/// The two tiles whose middles lie around a pixel on one axis, and the second's share.
struct Between {
    int first, second;
    float share;

    Between() = default;

    __device__ Between(int pixel, float tilesPerPixel, int tiles)
    {
        const float position =
            __fadd_rn(__fmul_rn(static_cast<float>(pixel), tilesPerPixel), -0.5F);
        const int tile = __float2int_rd(position);
        share = position - static_cast<float>(tile);
        first = Replicate()(tile, tiles);
        second = Replicate()(tile + 1, tiles);
    }

    __device__ float blend(float ofFirst, float ofSecond) const
    {
        return __fadd_rn(__fmul_rn(ofFirst, 1 - share), __fmul_rn(ofSecond, share));
    }
};

constexpr int kBlendRun = 4;
constexpr int kBlendRows = 8;

template <class T>
__global__ void blendTablesKernel(const __grid_constant__ ClaheJob job)
{
    const int x = (static_cast<int>(blockIdx.x) * blockWidth() + threadX()) * kBlendRun;
    const int top = (static_cast<int>(tileY()) * blockHeight() + threadY()) * kBlendRows;
    Between across[kBlendRun];
#pragma unroll
    for (int i = 0; i < kBlendRun; ++i)
        across[i] = {x + i, __frcp_rn(static_cast<float>(job.tileCols)), job.tilesAcross};
    const float tilesPerRow = __frcp_rn(static_cast<float>(job.tileRows));
    waitForPreviousKernel();
    if (x >= job.src.cols || top >= job.src.rows)
        return;

    ColumnWriter<T, kBlendRun> writer(job.dst, x, top, job.src.cols);
    Words<kBlendRun * sizeof(T)> rows[kBlendRows];
#pragma unroll
    for (int row = 0; row < kBlendRows; ++row)
        rows[row] = InputRun<T, kBlendRun>({job.src, job.depth}, x,
                                           min(top + row, job.src.rows - 1), job.src.cols)
                        .template as<FourBytes>();
#pragma unroll
    for (int row = 0; row < kBlendRows; ++row) {
        if (top + row == job.src.rows)
            return;
        const Between down(top + row, tilesPerRow, job.tilesDown);
        Array<T, kBlendRun> results;
#pragma unroll
        for (int i = 0; i < kBlendRun; ++i) {
            const uint32_t level = numberAt<int, T>(rows[row], i) >> job.shift;
            const auto entry = [&](int tileX, int tileY) {
                const uint32_t index = (tileY * job.tilesAcross + tileX) * job.levels + level;
                return toNumber<float>(load<T>(job.tables + size_t{index} * sizeof(T)));
            };
            const auto inRow = [&](int tileY) {
                return across[i].blend(entry(across[i].first, tileY),
                                       entry(across[i].second, tileY));
            };
            results[i] = roundTo<T>(down.blend(inRow(down.first), inRow(down.second))) << job.shift;
        }
        writer.write(sameBits<Words<sizeof results>>(results));
    }
}

} // namespace

cudaError_t launchClahe(const ClaheJob& job, cudaStream_t stream)
{
    const bool bytes = job.depth == DEPTH_8U;
    const bool isSmall = bytes && job.tileCols * job.tileRows <= 16 * kMostTableThreads;
    const LaunchShape tiles{dim3(job.tilesAcross * job.tilesDown),
                            dim3(isSmall ? kByteLevels : kMostTableThreads),
                            bytes ? SpreadCounts::kBytes : kWarpLanes * sizeof(uint32_t)};
    const cudaError_t status = bytes ? launch<byteTablesKernel>(tiles, stream, job)
                                     : launch<wordTablesKernel>(tiles, stream, job);
    if (status != cudaSuccess)
        return status;
    const LaunchShape runs =
        shapeForRuns(divideUp(job.src.cols, kBlendRun), divideUp(job.src.rows, kBlendRows), 128);
    return bytes ? launch<blendTablesKernel<uint8_t>>(runs, stream, job)
                 : launch<blendTablesKernel<uint16_t>>(runs, stream, job);
}

} // namespace cv::warpcv::detail

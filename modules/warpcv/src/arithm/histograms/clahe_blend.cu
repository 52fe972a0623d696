// SPDX-License-Identifier: Apache-2.0
// CLAHE's second kernel: each pixel interpolates bilinearly between the look-up tables of the four
// tiles around it.
//
// A cell is the rectangle between the centres of four tiles, so all its pixels use the same tables.
// A block processes one horizontal band of one cell.
#include "arithm/histograms/clahe_curve.cuh"
#include "arithm/tuning.hpp"
#include "device/access/element_run.cuh"
#include "device/core/dependent_launch.cuh"
#include "device/core/subnormal.cuh"
#include "device/core/threads.cuh"
#include "runtime/launch.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kBlendThreads = kByteLevels;
constexpr int kBlendRun = 8;
constexpr int kRowsInFlight = 4;

struct BlendJob {
    ClaheJob clahe;
    int bands, bandRows; ///< The number of bands in a cell, and their height.
};

/// A cell's extent along one axis. An axis has one more cell than it has tiles.
struct CellSide {
    __device__ CellSide(int cell, int tiles, int tileLength, int length)
        : firstTile(max(cell - 1, 0)), secondTile(min(cell, tiles - 1)),
          begin(startOf(cell, tileLength, length)), end(startOf(cell + 1, tileLength, length)),
          origin(static_cast<float>(cell - 1)), tilesPerPixel(1 / static_cast<float>(tileLength))
    {
    }

    __device__ static int startOf(int cell, int tileLength, int length)
    {
        return static_cast<int>(
            min(max(int64_t{cell} * tileLength - tileLength / 2, int64_t{0}), int64_t{length}));
    }

    /// The interpolation weight of the second tile, rounded as on the CPU.
    __device__ float weightAt(int pixel) const
    {
        return __fadd_rn(__fmul_rn(static_cast<float>(pixel), tilesPerPixel), -0.5F) - origin;
    }

    int firstTile, secondTile;
    int begin, end;
    float origin, tilesPerPixel;
};

/// The two weights of a linear interpolation. Table entries are read as subnormal floats (see
/// subnormal.cuh), and the `scale` of the horizontal and the vertical weights together undo that.
struct BlendWeights {
    float first, second;

    BlendWeights() = default;
    __device__ BlendWeights(float weight, float scale)
        : first((1 - weight) * scale), second(weight * scale)
    {
    }

    __device__ float blend(float ofFirst, float ofSecond) const
    {
        return __fadd_rn(exactMultiply(ofFirst, first), exactMultiply(ofSecond, second));
    }
};

__device__ __forceinline__ float blendEntries(const Array<float, 4>& entries,
                                              const BlendWeights& across, const BlendWeights& down)
{
    return down.blend(across.blend(entries[0], entries[1]), across.blend(entries[2], entries[3]));
}

/// The index of the tile at corner `i` of a cell, in row-major order.
__device__ int tileAt(const ClaheJob& job, const CellSide& across, const CellSide& down, int i)
{
    return (i / 2 == 0 ? down.firstTile : down.secondTile) * job.tilesAcross +
           (i % 2 == 0 ? across.firstTile : across.secondTile);
}

/// The four tables of a cell. Staged 8-bit tables have a level's four entries in one word.
template <class T, bool Staged = sizeof(T) == 1>
class CellTables {
public:
    /// If Staged, every thread of the block must call this.
    __device__ CellTables(const ClaheJob& job, const CellSide& across, const CellSide& down)
    {
#pragma unroll
        for (int i = 0; i < 4; ++i)
            tables_[i] = job.tables + tileAt(job, across, down, i) * job.levels * sizeof(T);
        if constexpr (Staged) {
            const int level = threadInBlock();
            const Array<uint32_t, 4> entries = stored(level >> job.shift);
            reinterpret_cast<uint32_t*>(sharedBytes())[level] =
                entries[0] | entries[1] << 8 | entries[2] << 16 | entries[3] << 24;
            __syncthreads();
        }
    }

    __device__ Array<float, 4> entriesFor(uint32_t value, int shift) const
    {
        if constexpr (Staged) {
            const auto word = loadShared<Words<4>>(value * 4);
            return sameBits<Array<float, 4>>(
                Array<int, 4>{numberAt<int, T>(word, 0), numberAt<int, T>(word, 1),
                              numberAt<int, T>(word, 2), numberAt<int, T>(word, 3)});
        } else {
            return sameBits<Array<float, 4>>(stored(value >> shift));
        }
    }

private:
    __device__ Array<uint32_t, 4> stored(uint32_t level) const
    {
        Array<uint32_t, 4> entries;
#pragma unroll
        for (int i = 0; i < 4; ++i)
            entries[i] = load<T>(tables_[i] + level * sizeof(T));
        return entries;
    }

    const uint8_t* tables_[4];
};

/// Replaces CellTables for tiles that have sorted lists: see ClaheJob::hasSortedLists.
class CellLists {
public:
    __device__ CellLists(const ClaheJob& job, const CellSide& across, const CellSide& down)
    {
        // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): no tile is empty
        firstStride_ = 1U << (31 - __clz(job.tileCols * job.tileRows));
#pragma unroll
        for (int i = 0; i < 4; ++i) {
            const size_t tile = tileAt(job, across, down, i);
            lists_[i] = job.tables + tile * job.tileCols * job.tileRows * sizeof(uint16_t);
            lengths_[i] = loadAt<uint32_t>(job.counts, tile);
            curves_[i] = {job, lengths_[i]};
        }
    }

    __device__ Array<float, 4> entriesFor(uint32_t value, int shift) const
    {
        const uint32_t level = value >> shift;
        // Four interleaved binary searches count each list's values that are at most `level`.
        Array<uint32_t, 4> entries{};
#pragma unroll 1
        for (uint32_t stride = firstStride_; stride > 0; stride /= 2) {
#pragma unroll
            for (int i = 0; i < 4; ++i) {
                const uint32_t tried = min(entries[i] + stride, lengths_[i]);
                entries[i] = loadAt<uint16_t>(lists_[i], tried - 1) <= level ? tried : entries[i];
            }
        }
#pragma unroll
        for (int i = 0; i < 4; ++i)
            entries[i] = curves_[i].at<uint16_t>(level, entries[i]);
        return sameBits<Array<float, 4>>(entries);
    }

private:
    uint32_t firstStride_;
    const uint8_t* lists_[4];
    uint32_t lengths_[4]; ///< At least 1.
    ClaheCurve curves_[4];
};

template <class T, class Tables>
__device__ __forceinline__ auto
blendRun(const ClaheJob& job, const Tables& tables, const InputRun<T, kBlendRun>& run,
         const BlendWeights (&across)[kBlendRun], const BlendWeights& down)
{
    auto words = run.template as<FourBytes>();
    Array<float, kBlendRun> results;
#pragma unroll
    for (int i = 0; i < kBlendRun; ++i)
        results[i] =
            blendEntries(tables.entriesFor(numberAt<int, T>(words, i), job.shift), across[i], down);
    packElements<T>(results, words);
    // Whole words can be shifted, because no result is large enough to spill into its neighbour.
#pragma unroll
    for (uint32_t& word : words.items)
        word <<= job.shift;
    return words;
}

template <class T, class Tables = CellTables<T>>
__global__ void __launch_bounds__(kBlendThreads)
    blendTablesKernel(const __grid_constant__ BlendJob blend)
{
    const ClaheJob& job = blend.clahe;
    const int band = static_cast<int>(tileY());
    const CellSide across(static_cast<int>(blockIdx.x), job.tilesAcross, job.tileCols,
                          job.src.cols);
    const CellSide down(band / blend.bands, job.tilesDown, job.tileRows, job.src.rows);
    const int top = down.begin + band % blend.bands * blend.bandRows;
    const int bottom = min(top + blend.bandRows, down.end);
    waitForPreviousKernel();
    if (top >= bottom || across.begin >= across.end)
        return;
    const Tables tables(job, across, down);
#pragma unroll 1
    for (int x = (across.begin & -kBlendRun) + threadX() * kBlendRun; x < across.end;
         x += blockWidth() * kBlendRun) {
        BlendWeights weights[kBlendRun];
#pragma unroll
        for (int i = 0; i < kBlendRun; ++i)
            weights[i] = {across.weightAt(min(max(x + i, across.begin), across.end - 1)),
                          kSubnormalWeightScale};
#pragma unroll 1
        for (int first = top + threadY(); first < bottom; first += kRowsInFlight * blockHeight()) {
            InputRun<T, kBlendRun> runs[kRowsInFlight];
#pragma unroll
            for (int i = 0, y = first; i < kRowsInFlight && y < bottom; ++i, y += blockHeight())
                runs[i] = {{job.src, job.depth}, x, static_cast<unsigned>(y), job.src.cols};
#pragma unroll
            for (int i = 0, y = first; i < kRowsInFlight && y < bottom; ++i, y += blockHeight())
                storeWithinRow<T, kBlendRun>(job.dst.row(y) + across.begin * sizeof(T),
                                             x - across.begin, across.end - across.begin,
                                             blendRun(job, tables, runs[i], weights,
                                                      {down.weightAt(y), kSubnormalSumScale}));
        }
    }
}

/// The light kernel for bytes, with a thread for each pixel.
__global__ void __launch_bounds__(kBlendThreads)
    blendPixelsKernel(const __grid_constant__ ClaheJob job)
{
    const int x = static_cast<int>(blockIdx.x) * blockWidth() + threadX();
    const int y = static_cast<int>(tileY()) * blockHeight() + threadY();
    waitForPreviousKernel();
    if (x >= job.src.cols || y >= job.src.rows)
        return;
    const auto value = load<uint8_t>(job.src.row(y) + x);
    const CellSide across((x + job.tileCols / 2) / job.tileCols, job.tilesAcross, job.tileCols,
                          job.src.cols);
    const CellSide down((y + job.tileRows / 2) / job.tileRows, job.tilesDown, job.tileRows,
                        job.src.rows);
    const auto entries = CellTables<uint8_t, false>(job, across, down).entriesFor(value, job.shift);
    const float result = blendEntries(entries, {across.weightAt(x), kSubnormalWeightScale},
                                      {down.weightAt(y), kSubnormalSumScale});
    store(job.dst.row(y) + x, static_cast<uint8_t>(roundTo<uint8_t>(result) << job.shift));
}

} // namespace

cudaError_t launchClaheBlend(const ClaheJob& job, cudaStream_t stream)
{
    if (job.depth == DEPTH_8U &&
        suitsLightKernel(1.0 * job.src.cols * job.src.rows, tuning::kLightClaheWaves))
        return launch<blendPixelsKernel>(shapeForRuns(job.src.cols, job.src.rows, kBlendThreads),
                                         stream, job);
    const int width = std::max(nextPowerOfTwo(divideUp(job.tileCols, kBlendRun), kBlendThreads),
                               tuning::kMinClaheBlockWidth);
    const int height = kBlendThreads / width;
    const double runs = static_cast<double>(job.src.cols) / kBlendRun * job.src.rows;
    const int bandRows = height * tuning::claheRowsPerThread(runs, deviceFacts());
    const BlendJob blend{job, divideUp(job.tileRows, bandRows), bandRows};
    const LaunchShape shape{gridOf(job.tilesAcross + 1, (job.tilesDown + 1) * blend.bands),
                            dim3(width, height), kByteLevels * sizeof(uint32_t)};
    if (job.hasSortedLists())
        return launch<blendTablesKernel<uint16_t, CellLists>>(shape, stream, blend);
    return job.depth == DEPTH_8U ? launch<blendTablesKernel<uint8_t>>(shape, stream, blend)
                                 : launch<blendTablesKernel<uint16_t>>(shape, stream, blend);
}

} // namespace cv::warpcv::detail

// SPDX-License-Identifier: Apache-2.0
// CLAHE's second launch, in which each pixel blends the tables of the four tiles around it.
//
// A cell is the rectangle between four tiles' middles, and a block takes a band of one cell.
#include "device/dependent_launch.cuh"
#include "device/element_run.cuh"
#include "device/subnormal.cuh"
#include "device/threads.cuh"
#include "histograms/clahe_curve.cuh"
#include "runtime/launch.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kBlendThreads = kByteLevels;
constexpr int kBlendRun = 8;
constexpr int kRowsInFlight = 4;

struct BlendJob {
    ClaheJob clahe;
    int bands, bandRows; ///< Of a cell.
};

/// A cell along one axis. There is one more than there are tiles.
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

    /// The second tile's, rounded as on the CPU.
    __device__ float shareAt(int pixel) const
    {
        return __fadd_rn(__fmul_rn(static_cast<float>(pixel), tilesPerPixel), -0.5F) - origin;
    }

    int firstTile, secondTile;
    int begin, end;
    float origin, tilesPerPixel;
};

/// Entries are multiplied as subnormal floats, and the two blends between them undo that.
struct Shares {
    float first, second;

    Shares() = default;
    __device__ Shares(float share, float lift) : first((1 - share) * lift), second(share * lift) {}

    __device__ float blend(float ofFirst, float ofSecond) const
    {
        return __fadd_rn(exactMultiply(ofFirst, first), exactMultiply(ofSecond, second));
    }
};

constexpr float kAcrossLift = 0x1p100F;
constexpr float kDownLift = 0x1p49F;

/// Corner `i` of a cell, in reading order.
__device__ int tileAt(const ClaheJob& job, const CellSide& across, const CellSide& down, int i)
{
    return (i / 2 == 0 ? down.firstTile : down.secondTile) * job.tilesAcross +
           (i % 2 == 0 ? across.firstTile : across.secondTile);
}

/// The four tables of a cell. Those of bytes are copied to shared memory, with a word for each
/// level.
template <class T>
class CellTables {
public:
    /// For the whole block.
    __device__ CellTables(const ClaheJob& job, const CellSide& across, const CellSide& down)
    {
#pragma unroll
        for (int i = 0; i < 4; ++i)
            tables_[i] = job.tables + tileAt(job, across, down, i) * job.levels * sizeof(T);
        if constexpr (sizeof(T) == 1) {
            const int level = threadInBlock();
            const Array<uint32_t, 4> entries = stored(level >> job.shift);
            reinterpret_cast<uint32_t*>(sharedBytes())[level] =
                entries[0] | entries[1] << 8 | entries[2] << 16 | entries[3] << 24;
            __syncthreads();
        }
    }

    __device__ Array<float, 4> entriesFor(uint32_t value, int shift) const
    {
        if constexpr (sizeof(T) == 1) {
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

/// The same from the four tiles' sorted lists.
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
        // Four binary searches at once, for the number of values up to the level.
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
__device__ __forceinline__ auto blendRun(const ClaheJob& job, const Tables& tables,
                                         const InputRun<T, kBlendRun>& run,
                                         const Shares (&across)[kBlendRun], const Shares& down)
{
    auto words = run.template as<FourBytes>();
    Array<float, kBlendRun> results;
#pragma unroll
    for (int i = 0; i < kBlendRun; ++i) {
        const Array<float, 4> entries = tables.entriesFor(numberAt<int, T>(words, i), job.shift);
        results[i] = down.blend(across[i].blend(entries[0], entries[1]),
                                across[i].blend(entries[2], entries[3]));
    }
    packElements<T>(results, words);
    // No result reaches the bits that are shifted into its neighbour.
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
        Shares shares[kBlendRun];
#pragma unroll
        for (int i = 0; i < kBlendRun; ++i)
            shares[i] = {across.shareAt(min(max(x + i, across.begin), across.end - 1)),
                         kAcrossLift};
#pragma unroll 1
        for (int first = top + threadY(); first < bottom; first += kRowsInFlight * blockHeight()) {
            InputRun<T, kBlendRun> runs[kRowsInFlight];
#pragma unroll
            for (int i = 0, y = first; i < kRowsInFlight && y < bottom; ++i, y += blockHeight())
                runs[i] = {{job.src, job.depth}, x, static_cast<unsigned>(y), job.src.cols};
#pragma unroll
            for (int i = 0, y = first; i < kRowsInFlight && y < bottom; ++i, y += blockHeight())
                writeRun<T, kBlendRun>(
                    job.dst.row(y) + across.begin * sizeof(T), x - across.begin,
                    across.end - across.begin,
                    blendRun(job, tables, runs[i], shares, {down.shareAt(y), kDownLift}));
        }
    }
}

} // namespace

cudaError_t launchClaheBlend(const ClaheJob& job, cudaStream_t stream)
{
    const int width = std::max(rowsToFill(divideUp(job.tileCols, kBlendRun), kBlendThreads), 4);
    const int height = kBlendThreads / width;
    // Long bands spread a block's set-up, while enough blocks remain.
    const double runs = static_cast<double>(job.src.cols) / kBlendRun * job.src.rows;
    const int bandRows = height * std::max(rowsToFill(runs / residentThreads() * 2, 16), 2);
    const BlendJob blend{job, divideUp(job.tileRows, bandRows), bandRows};
    const LaunchShape shape{gridOf(job.tilesAcross + 1, (job.tilesDown + 1) * blend.bands),
                            dim3(width, height), kByteLevels * sizeof(uint32_t)};
    if (job.hasSortedLists())
        return launch<blendTablesKernel<uint16_t, CellLists>>(shape, stream, blend);
    return job.depth == DEPTH_8U ? launch<blendTablesKernel<uint8_t>>(shape, stream, blend)
                                 : launch<blendTablesKernel<uint16_t>>(shape, stream, blend);
}

} // namespace cv::warpcv::detail

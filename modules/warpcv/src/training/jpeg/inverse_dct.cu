// SPDX-License-Identifier: Apache-2.0
// Each thread decodes the coefficients of one block, and transforms them to samples. The transform
// has the same fixed-point weights and rounding as libjpeg's default one, and so gives its values.
#include "device/core/dependent_launch.cuh"
#include "runtime/launch.cuh"
#include "training/jpeg/huffman_reader.cuh"
#include "training/jpeg/jpeg_launch.hpp"
#include "training/jpeg/tiled_jobs.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kThreads = PlaneJob::kBlocksPerTile;
constexpr int kWeightBits = 13;
constexpr int kBitsBetweenPasses = 2;
constexpr int kScaleBits = 3; ///< The two passes together make the samples 8 times too large.

/// They are unsigned, because the sums of a corrupted file may overflow.
using Line = Array<uint32_t, kBlockSide>;

__device__ constexpr int zigzagIndex(int row, int column)
{
    const bool mirrored = row + column >= kBlockSide;
    const int y = mirrored ? kBlockSide - 1 - row : row;
    const int x = mirrored ? kBlockSide - 1 - column : column;
    const int index = (x + y) * (x + y + 1) / 2 + ((x + y) % 2 != 0 ? y : x);
    return mirrored ? kCoefficients - 1 - index : index;
}

/// The one-dimensional transform, rounded to Shift fewer bits.
template <int Shift>
__device__ __forceinline__ Line transformed(const Line& x)
{
    constexpr uint32_t kHalf = 1U << (Shift - 1);
    const uint32_t sum = ((x[0] + x[4]) << kWeightBits) + kHalf;
    const uint32_t difference = ((x[0] - x[4]) << kWeightBits) + kHalf;
    const uint32_t outer = 10703 * x[2] + 4433 * x[6];
    const uint32_t inner = 4433 * x[2] - 10704 * x[6];
    const uint32_t even[] = {sum + outer, difference + inner, difference - inner, sum - outer};
    const uint32_t odd[] = {11363 * x[1] + 9633 * x[3] + 6437 * x[5] + 2260 * x[7],
                            9633 * x[1] - 2259 * x[3] - 11362 * x[5] - 6436 * x[7],
                            6437 * x[1] - 11362 * x[3] + 2261 * x[5] + 9633 * x[7],
                            2260 * x[1] - 6436 * x[3] + 9633 * x[5] - 11363 * x[7]};
    Line result;
#pragma unroll
    for (int i = 0; i < kBlockSide / 2; ++i) {
        result[i] = static_cast<int>(even[i] + odd[i]) >> Shift;
        result[kBlockSide - 1 - i] = static_cast<int>(even[i] - odd[i]) >> Shift;
    }
    return result;
}

/// The entry of the block at (x, y), with its DC coefficient in place of the sum.
__device__ __forceinline__ BlockEntry entryOf(const PlaneJob& job, int x, int y)
{
    const int mcu = y / job.mcuHeight * (job.blocksAcross / job.mcuWidth) + x / job.mcuWidth;
    const auto entryIn = [&](int ofMcu, int block) {
        return loadAt<BlockEntry>(job.entries, ofMcu * job.blocksPerMcu + job.firstInMcu + block);
    };
    BlockEntry entry = entryIn(mcu, y % job.mcuHeight * job.mcuWidth + x % job.mcuWidth);
    if (const int restart = mcu - mcu % job.mcusPerInterval; restart != 0)
        entry.dcSum -= entryIn(restart - 1, job.mcuWidth * job.mcuHeight - 1).dcSum;
    return entry;
}

__global__ void __launch_bounds__(kThreads) inverseDctKernel(const TiledJobs list)
{
    __shared__ SharedTables<1> table;
    __shared__ uint32_t steps[kCoefficients];
    // Registers cannot be indexed by the data, so each thread has a column of this.
    __shared__ int16_t coefficients[kCoefficients][kThreads];

    waitForPreviousKernel();
    const auto job = jobOfTile<PlaneJob>(list);
    const int own = threadX();
    if (own < kCoefficients)
        steps[own] = loadAt<uint8_t>(job.steps, own);
    table.load(job.acTable);
    const int block = (blockIdx.x - job.firstTile) * kThreads + own;
    if (block >= job.blocks)
        return;
    const int x = block % job.blocksAcross;
    const int y = block / job.blocksAcross;

    const BlockEntry entry = entryOf(job, x, y);
    BitCursor cursor(job.data, entry.acBit);
#pragma unroll
    for (int k = 0; k < kCoefficients; ++k)
        coefficients[k][own] = static_cast<int16_t>(k == 0 ? entry.dcSum : 0);
    for (int k = 1; k < kCoefficients; ++k) {
        const HuffmanCode code = table.code(0, cursor.window());
        if (code.endsBlock())
            break;
        k += code.run();
        coefficients[k][own] = static_cast<int16_t>(valueAfter(code, cursor.window()));
        cursor.skip(code.length + code.size());
    }

    Line columns[kBlockSide];
#pragma unroll
    for (int column = 0; column < kBlockSide; ++column) {
#pragma unroll
        for (int row = 0; row < kBlockSide; ++row) {
            const int k = zigzagIndex(row, column);
            columns[column][row] = coefficients[k][own] * steps[k];
        }
        columns[column] = transformed<kWeightBits - kBitsBetweenPasses>(columns[column]);
    }
#pragma unroll
    for (int row = 0; row < kBlockSide; ++row) {
        Line line;
#pragma unroll
        for (int column = 0; column < kBlockSide; ++column)
            line[column] = columns[column][row];
        line = transformed<kWeightBits + kBitsBetweenPasses + kScaleBits>(line);
        Array<uint8_t, kBlockSide> samples;
#pragma unroll
        for (int column = 0; column < kBlockSide; ++column)
            samples[column] = min(max(static_cast<int>(line[column]) + 128, 0), 255);
        storeAligned(job.plane.row(y * kBlockSide + row) + x * kBlockSide, samples);
    }
}

} // namespace

cudaError_t launchInverseDct(const TiledJobs& planes, cudaStream_t stream)
{
    return launch<inverseDctKernel>({dim3(planes.tiles), dim3(kThreads), 0}, stream, planes);
}

} // namespace cv::warpcv::detail

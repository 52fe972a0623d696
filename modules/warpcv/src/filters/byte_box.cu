// SPDX-License-Identifier: Apache-2.0
// The mean of a box of bytes by running sums, whose work does not depend on the box's size.
//
// Threads first walk down the staged tile, four columns at a time in two words of 16-bit sums. They
// then walk along the rows of those sums, a lane to a row, and hand the results back through shared
// memory so that the stores are whole lines.
#include "device/dependent_launch.cuh"
#include "device/elements.cuh"
#include "device/stencil_source.cuh"
#include "device/warp_size.hpp"
#include "filters/kernels.hpp"
#include "runtime/launch.cuh"
#include "runtime/visit_sizes.hpp"

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kBoxRows = kWarpLanes;
constexpr int kBoxRun = 48; ///< Whole pixels and whole chunks.
constexpr int kBoxWarps = 4;
constexpr int kBoxBytes = kBoxWarps * kBoxRun;
constexpr int kBoxThreads = kBoxWarps * kWarpLanes;
constexpr int kBoxStripRows = 16;

/// An odd number of chunks, so that lanes' rows lie in different banks.
constexpr int kResultStep = kBoxBytes + kStagingChunk;

/// Shared memory holds the staged pixels, which the results replace, and then the columns' sums.
struct BoxJob {
    Neighbourhood around;
    float scale;
    int step;
    int words; ///< That cover a staged row.
    int sumsOffset, sumsStep;

    BoxJob(const Neighbourhood& neighbourhood, float share) : around(neighbourhood), scale(share)
    {
        const int bytes = kBoxBytes + (around.cols - 1) * around.channels;
        step = stagingStep(bytes);
        words = divideUp(bytes + (-around.anchorX * around.channels & 3), 4);
        sumsOffset = std::max(step * (kBoxRows + around.rows - 1), kResultStep * kBoxRows);
        sumsStep = (2 * words + 1) * 4;
    }

    size_t sharedBytes() const { return sumsOffset + sumsStep * kBoxRows; }
};

/// `origin` is the first of the staged words.
__device__ __forceinline__ void sumColumns(const BoxJob& job, int origin)
{
    const auto low = [](uint32_t bytes) { return __byte_perm(bytes, 0, 0x4140); };
    const auto high = [](uint32_t bytes) { return __byte_perm(bytes, 0, 0x4342); };
    for (int item = threadInBlock(); item < 2 * job.words; item += kBoxThreads) {
        const int top = item < job.words ? 0 : kBoxStripRows;
        const int word = item < job.words ? item : item - job.words;
        const auto bytesAt = [&](int row) {
            return sharedArray<uint32_t>(origin + (top + row) * job.step)[word];
        };
        uint32_t first = 0;
        uint32_t second = 0;
#pragma unroll 4
        for (int row = 0; row < job.around.rows - 1; ++row) {
            first += low(bytesAt(row));
            second += high(bytesAt(row));
        }
        uint32_t leaving = 0;
#pragma unroll
        for (int row = 0; row < kBoxStripRows; ++row) {
            const uint32_t entering = bytesAt(row + job.around.rows - 1);
            first += low(entering) - low(leaving);
            second += high(entering) - high(leaving);
            leaving = bytesAt(row);
            uint32_t* sums = sharedArray<uint32_t>(job.sumsOffset + (top + row) * job.sumsStep);
            sums[2 * word] = first;
            sums[2 * word + 1] = second;
        }
    }
}

/// `lead` counts the columns before the window's first.
template <int Channels>
__device__ __forceinline__ Words<kBoxRun> averageRun(const BoxJob& job, int lead)
{
    const uint16_t* leaving = sharedArray<uint16_t>(job.sumsOffset + threadX() * job.sumsStep) +
                              lead + threadY() * kBoxRun;
    const uint16_t* entering = leaving;
    // As floats, these are 2^23 more than the sums.
    Array<uint32_t, Channels> raised;
#pragma unroll
    for (int c = 0; c < Channels; ++c)
        raised[c] = kWholeFloatsBits;
#pragma unroll 4
    for (int x = 1; x < job.around.cols; ++x, entering += Channels) {
#pragma unroll
        for (int c = 0; c < Channels; ++c)
            raised[c] += entering[c];
    }
    Words<kBoxRun> means;
#pragma unroll
    for (int word = 0; word < kBoxRun / 4; ++word) {
        Array<uint32_t, 4> rounded;
#pragma unroll
        for (int k = 0; k < 4; ++k) {
            const int i = 4 * word + k;
            uint32_t& sum = raised[i % Channels];
            sum += entering[i] - (i < Channels ? 0 : leaving[i - Channels]);
            const float mean =
                __fmaf_rn(__uint_as_float(sum), job.scale, -kWholeFloats * job.scale);
            rounded[k] = __float_as_uint(__fadd_rn(mean, kWholeFloats));
        }
        means[word] = __byte_perm(__byte_perm(rounded[0], rounded[1], 0x40),
                                  __byte_perm(rounded[2], rounded[3], 0x40), 0x5410);
    }
    return means;
}

template <int Channels>
__global__ void __launch_bounds__(kBoxThreads) byteBoxKernel(const __grid_constant__ BoxJob job)
{
    constexpr int kCols = kBoxBytes / Channels;
    const Neighbourhood& around = job.around;
    const Window tile{static_cast<int>(blockIdx.x) * kCols, static_cast<int>(tileY()) * kBoxRows,
                      kCols, kBoxRows};
    const Window window = reachOf(around, tile);
    const StagedWindow staged(window, Channels, 0, job.step);
    const int begin = window.left * Channels;
    waitForPreviousKernel();
    if (tile.top >= around.src.rows)
        return;
    stageWithBorders(staged, window, around);
    sumColumns(job, staged.offsetOf(begin & -4, window.top));
    __syncthreads();
    const auto chunks =
        sameBits<Array<uint4, kBoxRun / kStagingChunk>>(averageRun<Channels>(job, begin & 3));
#pragma unroll
    for (int i = 0; i < kBoxRun / kStagingChunk; ++i)
        sharedArray<uint4>(threadX() * kResultStep + threadY() * kBoxRun)[i] = chunks[i];
    __syncthreads();

    constexpr int kChunks = kBoxBytes / kStagingChunk;
#pragma unroll
    for (int turn = 0; turn < kChunks * kBoxRows / kBoxThreads; ++turn) {
        const int item = turn * kBoxThreads + threadInBlock();
        const int row = item / kChunks;
        const int byte = item % kChunks * kStagingChunk;
        if (tile.top + row < around.src.rows)
            writeRun<uint8_t, kStagingChunk>(
                around.dst.row(tile.top + row), tile.left * Channels + byte, around.rowElements(),
                loadShared<Words<kStagingChunk>>(row * kResultStep + byte));
    }
}

} // namespace

bool fitsByteBox(const Neighbourhood& around)
{
    return around.depth == DEPTH_8U && around.rows <= UINT16_MAX / UINT8_MAX &&
           BoxJob(around, 1).sharedBytes() <= kMaxSharedBytes;
}

cudaError_t launchByteBox(const Neighbourhood& around, float scale, cudaStream_t stream)
{
    const BoxJob job(around, scale);
    const LaunchShape shape{
        gridOf(divideUp(around.rowElements(), kBoxBytes), divideUp(around.src.rows, kBoxRows)),
        dim3(kWarpLanes, kBoxWarps), job.sharedBytes()};
    return visitConstant<1, 2, 3, 4>(around.channels, [&](auto channels) {
        return launch<byteBoxKernel<channels()>>(shape, stream, job);
    });
}

} // namespace cv::warpcv::detail

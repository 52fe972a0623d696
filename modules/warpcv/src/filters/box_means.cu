// SPDX-License-Identifier: Apache-2.0
// The mean of a box of bytes by running sums, whose work does not depend on the box's size.
//
// The column sums have 16 bits. Each lane then slides along one row of them. The results go through
// shared memory so that the stores are coalesced.
#include "device/core/rounding.cuh"
#include "filters/box_tile.cuh"
#include "runtime/visit_sizes.hpp"

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kBoxRun = kBoxBytes / (kBoxThreads / kBoxRows);

struct BoxJob {
    BoxTile tile;
    float scale;
};

BoxTile tileOfSums(const Neighbourhood& around)
{
    return {around, 2, kBoxRows};
}

/// The vertical pass: running sums of four columns, packed two to a word.
template <class BytesAt>
__device__ __forceinline__ void sumStrip(const BoxTile& tile, int word, int firstRow,
                                         BytesAt bytesAt)
{
    const auto low = [](uint32_t bytes) { return __byte_perm(bytes, 0, 0x4140); };
    const auto high = [](uint32_t bytes) { return __byte_perm(bytes, 0, 0x4342); };
    uint32_t first = 0;
    uint32_t second = 0;
#pragma unroll 4
    for (int row = 0; row < tile.around.rows - 1; ++row) {
        first += low(bytesAt(row));
        second += high(bytesAt(row));
    }
    uint32_t leaving = 0;
#pragma unroll
    for (int row = 0; row < kBoxStripRows; ++row) {
        const uint32_t entering = bytesAt(row + tile.around.rows - 1);
        first += low(entering) - low(leaving);
        second += high(entering) - high(leaving);
        leaving = bytesAt(row);
        uint32_t* sums = tile.intermediateRow<uint32_t>(firstRow + row) + 2 * word;
        sums[0] = first;
        sums[1] = second;
    }
}

/// The horizontal pass. `leaving` points to the first column sum of the run's first box.
template <int Channels>
__device__ __forceinline__ Words<kBoxRun> averageRun(const BoxJob& job, const uint16_t* leaving)
{
    const uint16_t* entering = leaving;
    // Read as floats, these are the sums plus 2^23, so they need no conversion.
    Array<uint32_t, Channels> biased;
#pragma unroll
    for (int c = 0; c < Channels; ++c)
        biased[c] = kWholeFloatsBits;
#pragma unroll 4
    for (int x = 1; x < job.tile.around.cols; ++x, entering += Channels) {
#pragma unroll
        for (int c = 0; c < Channels; ++c)
            biased[c] += entering[c];
    }
    Words<kBoxRun> means;
#pragma unroll
    for (int word = 0; word < kBoxRun / 4; ++word) {
        Array<uint32_t, 4> rounded;
#pragma unroll
        for (int k = 0; k < 4; ++k) {
            const int i = 4 * word + k;
            uint32_t& sum = biased[i % Channels];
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
    const BoxTile& tile = job.tile;
    waitForPreviousKernel();
    if (BoxTile::top() >= tile.around.src.rows)
        return;
    tile.verticalPass(Channels, [&](int word, int firstRow, auto bytesAt) {
        sumStrip(tile, word, firstRow, bytesAt);
    });
    const int ownRow = threadX() % kBoxRows;
    const int first = threadX() / kBoxRows * kBoxRun;
    const auto chunks = sameBits<Array<uint4, kBoxRun / kStagingChunk>>(averageRun<Channels>(
        job, tile.intermediateRow<uint16_t>(ownRow) + tile.alignmentShift + first));
#pragma unroll
    for (int i = 0; i < kBoxRun / kStagingChunk; ++i)
        sharedArray<uint4>(ownRow * BoxTile::kResultStep + first)[i] = chunks[i];
    __syncthreads();

    constexpr int kChunks = kBoxBytes / kStagingChunk;
#pragma unroll
    for (int iteration = 0; iteration < kChunks * kBoxRows / kBoxThreads; ++iteration) {
        const int item = iteration * kBoxThreads + threadX();
        const int row = item / kChunks;
        const int byte = item % kChunks * kStagingChunk;
        tile.write(byte, row, loadShared<Words<kStagingChunk>>(row * BoxTile::kResultStep + byte));
    }
}

} // namespace

bool fitsByteMean(const Neighbourhood& around)
{
    return mayFitBoxTile(around) && tileOfSums(around).shape().sharedBytes <= kMaxSharedBytes;
}

cudaError_t launchByteMean(const Neighbourhood& around, float scale, cudaStream_t stream)
{
    const BoxJob job{tileOfSums(around), scale};
    return visitConstant<1, 2, 3, 4>(around.channels, [&](auto channels) {
        return launch<byteBoxKernel<channels()>>(job.tile.shape(), stream, job);
    });
}

} // namespace cv::warpcv::detail

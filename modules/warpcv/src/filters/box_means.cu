// SPDX-License-Identifier: Apache-2.0
// The mean of a box of bytes by running sums, whose work does not depend on the box's size.
//
// The columns' sums have 16 bits. A lane then walks along one row of them, and hands its results
// back through shared memory so that the stores are whole lines.
#include "device/elements.cuh"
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
        uint32_t* sums = tile.foldedRow<uint32_t>(firstRow + row) + 2 * word;
        sums[0] = first;
        sums[1] = second;
    }
}

/// `leaving` is the sum of the first column of the run's first box.
template <int Channels>
__device__ __forceinline__ Words<kBoxRun> averageRun(const BoxJob& job, const uint16_t* leaving)
{
    const uint16_t* entering = leaving;
    // As floats, these are 2^23 more than the sums.
    Array<uint32_t, Channels> raised;
#pragma unroll
    for (int c = 0; c < Channels; ++c)
        raised[c] = kWholeFloatsBits;
#pragma unroll 4
    for (int x = 1; x < job.tile.around.cols; ++x, entering += Channels) {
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
    const BoxTile& tile = job.tile;
    waitForPreviousKernel();
    if (BoxTile::top() >= tile.around.src.rows)
        return;
    tile.foldColumns(Channels, [&](int word, int firstRow, auto bytesAt) {
        sumStrip(tile, word, firstRow, bytesAt);
    });
    const int ownRow = threadX() % kBoxRows;
    const int first = threadX() / kBoxRows * kBoxRun;
    const auto chunks = sameBits<Array<uint4, kBoxRun / kStagingChunk>>(
        averageRun<Channels>(job, tile.foldedRow<uint16_t>(ownRow) + tile.lead + first));
#pragma unroll
    for (int i = 0; i < kBoxRun / kStagingChunk; ++i)
        sharedArray<uint4>(ownRow * BoxTile::kResultStep + first)[i] = chunks[i];
    __syncthreads();

    constexpr int kChunks = kBoxBytes / kStagingChunk;
#pragma unroll
    for (int turn = 0; turn < kChunks * kBoxRows / kBoxThreads; ++turn) {
        const int item = turn * kBoxThreads + threadX();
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

// SPDX-License-Identifier: Apache-2.0
// Builds three levels of both frames' pyramids in one launch, because a tracker's time would
// otherwise be mostly launches. A block makes a tile of the last level, and all that lies under it.
#include "optflow/lucas_kanade/lucas_kanade_args.hpp"
#include "optflow/pixels.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kHalvingWarps = 8;

/// A block's part of the first level that it makes.
constexpr int kHalvedWidth = 48;
constexpr int kHalvedHeight = 32;

/// With the neighbours that two further levels need.
constexpr int kHalvedPitch = 64;
constexpr int kHalvedRows = kHalvedHeight + 9;

struct HalvedSpan {
    int first, end;       ///< What the block computes.
    int ownFirst, ownEnd; ///< What it writes.

    /// `further` levels are made from this one.
    __device__ HalvedSpan(int tile, int side, int further, int length)
        : ownFirst(tile * side), ownEnd(min(ownFirst + side, length))
    {
        first = max(ownFirst - (2 << further) + 2, 0);
        end = min(ownFirst + side + (1 << further) - 1, length);
    }

    __device__ bool owns(int index) const { return index >= ownFirst && index < ownEnd; }
};

/// Each thread slides down a column. `read(x, y)` gives a pixel of the level above.
template <class Read, class Write>
__device__ __forceinline__ void halve(const FramePair& above, const HalvedSpan& across,
                                      const HalvedSpan& down, Read read, Write write)
{
    constexpr int kBands = kHalvingWarps * kWarpLanes / kHalvedPitch;
    const int rows = (down.end - down.first + kBands - 1) / kBands;
    const int x = across.first + threadX() % kHalvedPitch;
    const int top = down.first + threadX() / kHalvedPitch * rows;
    const int bottom = min(top + rows, down.end);
    if (x >= across.end || top >= bottom)
        return;
    // One reflection is enough, except in an image of one or two pixels.
    const auto reflected = [](int index, int length) {
        return max(min(abs(index), 2 * length - 2 - abs(index)), 0);
    };
    int columns[5];
#pragma unroll
    for (int i = 0; i < 5; ++i)
        columns[i] = reflected(2 * x + i - 2, above.cols);
    const auto rowSum = [&](int y) -> uint32_t {
        y = reflected(y, above.rows);
        return read(columns[0], y) + read(columns[4], y) +
               4 * (read(columns[1], y) + read(columns[3], y)) + 6 * read(columns[2], y);
    };
    uint32_t sums[3] = {rowSum(2 * top - 2), rowSum(2 * top - 1), rowSum(2 * top)};
#pragma unroll 4
    for (int y = top; y < bottom; ++y) {
        const uint32_t next[] = {rowSum(2 * y + 1), rowSum(2 * y + 2)};
        const uint32_t total = sums[0] + next[1] + 4 * (sums[1] + next[0]) + 6 * sums[2];
        // Ties go to even, as in pyrDown.
        write(x, y, static_cast<uint8_t>((total + 127 + (total >> 8 & 1)) >> 8));
        sums[0] = sums[2];
        sums[1] = next[0];
        sums[2] = next[1];
    }
}

__global__ void __launch_bounds__(kHalvingWarps* kWarpLanes)
    halvingKernel(const __grid_constant__ HalvingJob job)
{
    __shared__ uint8_t made[2][kHalvedRows][kHalvedPitch];
    const int tilesAcross = (job.levels[1].cols + kHalvedWidth - 1) / kHalvedWidth;
    const int tileX = static_cast<int>(blockIdx.x) % tilesAcross;
    const int tileY = static_cast<int>(blockIdx.x) / tilesAcross;
    int left = 0;
    int top = 0;
    waitForPreviousKernel();
#pragma unroll 1
    for (int i = 0; i < job.halvings; ++i) {
        const FramePair& above = job.levels[i];
        const FramePair& level = job.levels[i + 1];
        const HalvedSpan across(tileX, kHalvedWidth >> i, job.halvings - 1 - i, level.cols);
        const HalvedSpan down(tileY, kHalvedHeight >> i, job.halvings - 1 - i, level.rows);
        const auto write = [&](int x, int y, uint8_t value) {
            made[i % 2][y - down.first][x - across.first] = value;
            if (across.owns(x) && down.owns(y))
                store(level.frames[blockIdx.y].row(y) + x, value);
        };
        if (i == 0)
            halve(
                above, across, down,
                [&](int x, int y) {
                    return load<uint8_t>(above.frames[blockIdx.y].row(y) +
                                         static_cast<unsigned>(x));
                },
                write);
        else
            halve(
                above, across, down,
                [&](int x, int y) { return made[1 - i % 2][y - top][x - left]; }, write);
        left = across.first;
        top = down.first;
        __syncthreads();
    }
}

} // namespace

cudaError_t launchHalvings(const HalvingJob& job, cudaStream_t stream)
{
    const unsigned tiles = tileCount(divideUp(job.levels[1].cols, kHalvedWidth),
                                     divideUp(job.levels[1].rows, kHalvedHeight));
    return launch<halvingKernel>({dim3(tiles, 2), dim3(kHalvingWarps * kWarpLanes), 0}, stream,
                                 job);
}

} // namespace cv::warpcv::detail

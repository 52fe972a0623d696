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
constexpr int kHalvedPitchBits = 6;
constexpr int kHalvedPitch = 1 << kHalvedPitchBits;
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

/// The level above the one that is being made, as the caller's frame or as a block's own part of
/// it.
struct FrameRows {
    const Plane& frame;
    int cols;

    __device__ bool hasWordsAt(int x) const { return frame.alignment() % 4 == 0 && x + 8 <= cols; }
    __device__ static int offsetOf(int x) { return x % 4; }

    template <class T>
    __device__ __forceinline__ T at(int x, int y) const
    {
        return load<T>(frame.row(y) + static_cast<unsigned>(x));
    }
};

struct MadeRows {
    const uint32_t* words;
    int left, top;

    __device__ static bool hasWordsAt(int /*x*/) { return true; }
    __device__ int offsetOf(int x) const { return (x - left) % 4; }

    template <class T>
    __device__ __forceinline__ T at(int x, int y) const
    {
        return *reinterpret_cast<const T*>(reinterpret_cast<const uint8_t*>(words) +
                                           (y - top) * kHalvedPitch + x - left);
    }
};

/// One reflection is enough, except in an image of one or two pixels.
__device__ __forceinline__ int reflected(int index, int length)
{
    return max(min(abs(index), 2 * length - 2 - abs(index)), 0);
}

/// Makes the rows from `top` to `bottom` of a column. `rowSum(y)` filters a row of the level above.
template <class RowSum, class Write>
__device__ __forceinline__ void slideDown(int top, int bottom, RowSum rowSum, Write write)
{
    uint32_t sums[3] = {rowSum(2 * top - 2), rowSum(2 * top - 1), rowSum(2 * top)};
#pragma unroll 4
    for (int y = top; y < bottom; ++y) {
        const uint32_t next[] = {rowSum(2 * y + 1), rowSum(2 * y + 2)};
        const uint32_t total = sums[0] + next[1] + 4 * (sums[1] + next[0]) + 6 * sums[2];
        // Ties go to even, as in pyrDown.
        write(y, static_cast<uint8_t>((total + 127 + (total >> 8 & 1)) >> 8));
        sums[0] = sums[2];
        sums[1] = next[0];
        sums[2] = next[1];
    }
}

/// The block's threads form bands that are 2^widthBits columns wide.
template <class Rows, class Write>
__device__ __forceinline__ void halve(const FramePair& above, const Rows& pixels,
                                      const HalvedSpan& across, const HalvedSpan& down,
                                      int widthBits, Write write)
{
    const int rows = ((down.end - down.first - 1) << widthBits) / (kHalvingWarps * kWarpLanes) + 1;
    const int x = across.first + (threadX() & ((1 << widthBits) - 1));
    const int top = down.first + (threadX() >> widthBits) * rows;
    const int bottom = min(top + rows, down.end);
    if (x >= across.end || top >= bottom)
        return;
    const auto writeAt = [&](int y, uint8_t value) { write(x, y, value); };
    const int first = 2 * x - 2;
    const int word = first - pixels.offsetOf(first);
    if (first >= 0 && first + 5 <= above.cols && pixels.hasWordsAt(word)) {
        // The five pixels start at the first or the third byte of two words.
        const uint32_t weights[] = {word == first ? 0x04060401U : 0x04010000U,
                                    word == first ? 0x00000001U : 0x00010406U};
        const auto rowSum = [&](int y) {
            y = reflected(y, above.rows);
            return __dp4a(pixels.template at<uint32_t>(word, y), weights[0],
                          __dp4a(pixels.template at<uint32_t>(word + 4, y), weights[1], 0U));
        };
        return slideDown(top, bottom, rowSum, writeAt);
    }
    int columns[5];
#pragma unroll
    for (int i = 0; i < 5; ++i)
        columns[i] = reflected(first + i, above.cols);
    const auto rowSum = [&](int y) -> uint32_t {
        const int row = reflected(y, above.rows);
        const auto at = [&](int i) { return pixels.template at<uint8_t>(columns[i], row); };
        return at(0) + at(4) + 4 * (at(1) + at(3)) + 6 * at(2);
    };
    slideDown(top, bottom, rowSum, writeAt);
}

__global__ void __launch_bounds__(kHalvingWarps* kWarpLanes)
    halvingKernel(const __grid_constant__ HalvingJob job)
{
    __shared__ uint32_t made[2][kHalvedRows * kHalvedPitch / 4];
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
            reinterpret_cast<uint8_t*>(
                made[i % 2])[(y - down.first) * kHalvedPitch + x - across.first] = value;
            if (across.owns(x) && down.owns(y))
                store(level.frames[blockIdx.y].row(y) + x, value);
        };
        if (i == 0)
            halve(above, FrameRows{above.frames[blockIdx.y], above.cols}, across, down,
                  kHalvedPitchBits, write);
        else
            halve(above, MadeRows{made[1 - i % 2], left, top}, across, down, kHalvedPitchBits - i,
                  write);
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

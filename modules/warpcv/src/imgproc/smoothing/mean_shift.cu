// SPDX-License-Identifier: Apache-2.0
// Mean shift, with a thread for each pixel. A pixel's window moves at each iteration, so the image
// is read through the L1 cache and is not staged.
#include "device/core/array.cuh"
#include "device/core/borders.cuh"
#include "device/core/dependent_launch.cuh"
#include "device/core/threads.cuh"
#include "device/core/warp_size.hpp"
#include "imgproc/smoothing/smoothing_launch.hpp"
#include "runtime/launch.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kBlockRows = 4;
constexpr uint32_t kColourBytes = 0x00FFFFFF;

struct Mode {
    int x, y;
    uint32_t colour;
};

__device__ __forceinline__ unsigned squaredDistance(uint32_t a, uint32_t b)
{
    const uint32_t differences = __vabsdiffu4(a, b);
    return __dp4a(differences & kColourBytes, differences, 0U);
}

/// Sums over the pixels of a window that are within the colour radius. Positions are relative to
/// the window's top left corner.
struct WindowSums {
    Array<unsigned, 3> channels;
    unsigned pixels;
    uint64_t x, y;
};

/// `columnOf(i)` is the image's column for the window's column i.
template <class ColumnOf>
__device__ __forceinline__ WindowSums sumWindow(const MeanShiftJob& job, const Mode& mode,
                                                ColumnOf columnOf)
{
    // One addition both counts a pixel, in the low bits, and sums its column, in the high bits.
    constexpr int kCountBits = 11;
    static_assert(2 * kMaxSmoothingRadius + 1 < 1 << kCountBits);
    const int side = 2 * job.radius + 1;
    WindowSums sums{};
#pragma unroll 1
    for (int down = 0; down < side; ++down) {
        const uint8_t* row = job.src.row(Replicate()(mode.y - job.radius + down, job.src.rows));
        unsigned tally = 0;
#pragma unroll 4
        for (int i = 0; i < side; ++i) {
            const auto pixel = loadAt<uint32_t>(row, columnOf(i));
            // These are written as selects, since the compiler would otherwise branch at every tap.
            const bool near = squaredDistance(pixel, mode.colour) <= job.squaredColourRadius;
            const uint32_t counted = near ? pixel : 0;
#pragma unroll
            for (int c = 0; c < 3; ++c)
                sums.channels[c] = __dp4a(counted, 1U << 8 * c, sums.channels[c]);
            tally += near ? (static_cast<unsigned>(i) << kCountBits) + 1 : 0;
        }
        const unsigned pixels = tally % (1U << kCountBits);
        sums.pixels += pixels;
        sums.x += tally >> kCountBits;
        sums.y += pixels * down;
    }
    return sums;
}

/// As in cv::cuda, a mean is the sum times a rounded reciprocal, truncated to an integer.
__device__ __forceinline__ Mode meanOf(const WindowSums& sums, const Mode& from, int radius)
{
    const float share = __frcp_rn(static_cast<float>(sums.pixels));
    const auto mean = [&](auto sum) {
        return __float2int_rz(__fmul_rn(static_cast<float>(sum), share));
    };
    const auto meanPosition = [&](uint64_t sum, int centre) {
        return mean(static_cast<int64_t>(sum) + int64_t{centre - radius} * sums.pixels);
    };
    Mode mode{meanPosition(sums.x, from.x), meanPosition(sums.y, from.y),
              from.colour & ~kColourBytes};
#pragma unroll
    for (int c = 0; c < 3; ++c)
        mode.colour |= mean(sums.channels[c]) << 8 * c;
    return mode;
}

/// A mode can drift out of the image.
__device__ __forceinline__ int16_t saturateToShort(int value)
{
    return static_cast<int16_t>(min(max(value, INT16_MIN), INT16_MAX));
}

/// Stores a four-byte pixel in a row that may be aligned only to its elements.
template <class Value>
__device__ __forceinline__ void storePixel(uint8_t* row, int x, const Value& value)
{
    uint8_t* address = row + x * sizeof value;
    if (misalignment(address, sizeof value) == 0)
        storeAligned(address, value);
    else
        storeAligned<Value, 1>(address, value);
}

__global__ void __launch_bounds__(kWarpLanes* kBlockRows)
    meanShiftKernel(const __grid_constant__ MeanShiftJob job)
{
    const int x = static_cast<int>(blockIdx.x) * kWarpLanes + threadX();
    const int y = static_cast<int>(tileY()) * kBlockRows + threadY();
    waitForPreviousKernel();
    if (x >= job.src.cols || y >= job.src.rows)
        return;
    Mode mode{x, y, loadAt<uint32_t>(job.src.row(y), x)};
    for (int iteration = 0; iteration < job.iterations; ++iteration) {
        const int left = mode.x - job.radius;
        const WindowSums sums =
            left >= 0 && mode.x + job.radius < job.src.cols
                ? sumWindow(job, mode, [=](int i) { return static_cast<size_t>(left) + i; })
                : sumWindow(job, mode, [&](int i) { return Replicate()(left + i, job.src.cols); });
        if (sums.pixels == 0)
            break;
        const Mode next = meanOf(sums, mode, job.radius);
        const int moved = abs(next.x - mode.x) + abs(next.y - mode.y);
        const auto change = static_cast<float>(moved + squaredDistance(next.colour, mode.colour));
        mode = next;
        if (moved == 0 || change <= job.epsilon)
            break;
    }
    storePixel(job.colours.row(y), x, mode.colour);
    if (job.positions.data != nullptr)
        storePixel(job.positions.row(y), x,
                   Array<int16_t, 2>{{saturateToShort(mode.x), saturateToShort(mode.y)}});
}

} // namespace

cudaError_t launchMeanShift(const MeanShiftJob& job, cudaStream_t stream)
{
    return launch<meanShiftKernel>(
        {gridOf(divideUp(job.src.cols, kWarpLanes), divideUp(job.src.rows, kBlockRows)),
         dim3(kWarpLanes, kBlockRows), 0},
        stream, job);
}

} // namespace cv::warpcv::detail

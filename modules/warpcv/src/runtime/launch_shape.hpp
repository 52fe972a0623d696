// SPDX-License-Identifier: Apache-2.0
#pragma once

#include <cuda_runtime_api.h>

#include <algorithm>
#include <climits>
#include <cstdint>

namespace cv::warpcv::detail {

struct LaunchShape {
    dim3 grid;
    dim3 block;
    size_t sharedBytes;
    bool overlaps = true; ///< Whether it may start while the previous kernel ends.
};

/// For a grid of few, slow blocks. Started early, they crowd onto the SMs that happen to be free,
/// which was measured to double their time.
inline LaunchShape spreadOut(LaunchShape shape)
{
    shape.overlaps = false;
    return shape;
}

/// Whether this thread's current call on the default stream has launched a kernel.
inline thread_local bool callHasLaunched = false;

constexpr int kMaxGridRows = 65535;
constexpr size_t kMaxSharedBytes = size_t{48} << 10;

constexpr int divideUp(int value, int divisor)
{
    return (value - 1) / divisor + 1;
}

/// For runs that start before a row where that aligns them to 16 bytes.
constexpr int runsToCover(int count, int run, uintptr_t alignment)
{
    return divideUp(count, run) + (alignment % 16 == 0 ? 0 : 1);
}

/// The first power of two from `wanted` on, up to `most`.
constexpr int rowsToFill(double wanted, int most)
{
    int rows = 1;
    while (rows < most && rows < wanted)
        rows *= 2;
    return rows;
}

/// A grid's y is too short for a tall image, so it continues in z, and may overshoot a little.
inline dim3 gridOf(int tilesAcross, int tilesDown)
{
    const int layers = divideUp(tilesDown, kMaxGridRows);
    const dim3 grid(tilesAcross, divideUp(tilesDown, layers), layers);
    return grid;
}

/// For tiles numbered along a grid's x. It saturates, so that too many fail the launch.
constexpr unsigned tileCount(unsigned across, unsigned down)
{
    return static_cast<unsigned>(std::min<size_t>(size_t{across} * down, UINT_MAX));
}

/// A thread for each run of each row, in blocks that are no wider than they need to be.
inline LaunchShape shapeForRuns(int runs, int rows, int blockThreads)
{
    int width = rows == 1 ? blockThreads : 128;
    while (width / 2 >= runs)
        width /= 2;
    const int height = blockThreads / width;
    return {gridOf(divideUp(runs, width), divideUp(rows, height)), dim3(width, height), 0};
}

} // namespace cv::warpcv::detail

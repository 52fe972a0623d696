// SPDX-License-Identifier: Apache-2.0
// Grid and block sizes, and the arithmetic that planners use to choose them.
#pragma once

#include <cuda_runtime_api.h>

#include <algorithm>
#include <climits>
#include <cstdint>
#include <utility>

namespace cv::warpcv::detail {

struct LaunchShape {
    dim3 grid;
    dim3 block;
    size_t sharedBytes;
    bool overlaps = true; ///< Whether programmatic dependent launch is allowed.
};

/// Disables programmatic dependent launch, for a grid of a few slow blocks. If they start early
/// they crowd onto the SMs that happen to be free, which was measured to double their time.
inline LaunchShape withoutOverlap(LaunchShape shape)
{
    shape.overlaps = false;
    return shape;
}

/// Whether this thread's current call on the default stream has launched a kernel.
inline thread_local bool callHasLaunched = false;

/// Launches overlap only within a call on the default stream, which is never destroyed. If another
/// stream or a graph is destroyed with work queued, one of its kernels that started early can wait
/// for ever while its blocks fill the GPU. There is no way to know in advance whether that will
/// happen.
inline bool followsOwnKernelOnDefaultStream(cudaStream_t stream)
{
    return stream == nullptr && std::exchange(callHasLaunched, true);
}

/// The size limit of a kernel's arguments that holds with every supported driver.
constexpr size_t kMaxArgumentBytes = 4096;

constexpr int kMaxGridRows = 65535;
constexpr size_t kMaxSharedBytes = size_t{48} << 10;

constexpr int divideUp(int value, int divisor)
{
    return (value - 1) / divisor + 1;
}

/// The runs that cover a row of `count`. A misaligned row gets one more, because its first run
/// starts before the row to be aligned to 16 bytes.
constexpr int runsToCover(int count, int run, uintptr_t alignment)
{
    return divideUp(count, run) + (alignment % 16 == 0 ? 0 : 1);
}

/// The first power of two that is at least `wanted`, but no more than `limit`.
constexpr int nextPowerOfTwo(double wanted, int limit)
{
    int power = 1;
    while (power < limit && power < wanted)
        power *= 2;
    return power;
}

/// A grid's y limit is too low for a tall image, so the tile rows continue in z. The grid may have
/// a few more rows than `tilesDown`.
inline dim3 gridOf(int tilesAcross, int tilesDown)
{
    const int layers = divideUp(tilesDown, kMaxGridRows);
    const dim3 grid(tilesAcross, divideUp(tilesDown, layers), layers);
    return grid;
}

/// The size of a one-dimensional grid of tiles. It saturates, so too many tiles fail the launch.
constexpr unsigned tileCount(unsigned across, unsigned down)
{
    return static_cast<unsigned>(std::min<size_t>(size_t{across} * down, UINT_MAX));
}

/// A thread for each run of each row, in blocks that are no wider than they need to be. They may be
/// as narrow as `narrowest` to leave fewer threads idle at the end of a row.
inline LaunchShape shapeForRuns(int runs, int rows, int blockThreads, int narrowest = 32)
{
    int width = rows == 1 ? blockThreads : 128;
    const auto idle = [&] { return (width - runs % width) % width; };
    while (width / 2 >= runs || (width > narrowest && rows >= blockThreads && idle() > runs / 8))
        width /= 2;
    const int height = blockThreads / width;
    return {gridOf(divideUp(runs, width), divideUp(rows, height)), dim3(width, height), 0};
}

} // namespace cv::warpcv::detail

// SPDX-License-Identifier: Apache-2.0
#include "arithm/layout/layout_launch.hpp"
#include "arithm/layout/pixels.cuh"
#include "device/core/dependent_launch.cuh"
#include "device/core/threads.cuh"
#include "runtime/launch.cuh"
#include "runtime/visit_sizes.hpp"

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kFlipThreads = 256;

struct FlipJob {
    Image src;
    Plane dst;
    bool across, down;

    __device__ unsigned mirrorRow(unsigned y) const { return down ? src.rows - 1 - y : y; }
};

/// One-byte pixels get a run twice as long, to amortise the address arithmetic.
template <int PixelBytes>
constexpr int kFlipRun = kPixelsPerRun<PixelBytes>*(PixelBytes == 1 ? 2 : 1);

template <int PixelBytes>
__global__ void __launch_bounds__(kFlipThreads) flipKernel(const __grid_constant__ FlipJob job)
{
    constexpr int kPixels = kFlipRun<PixelBytes>;
    constexpr int kBytes = kPixels * PixelBytes;
    const unsigned y = tileY() * blockDim.y + threadIdx.y;
    const int x = (static_cast<int>(blockIdx.x) * blockWidth() + threadX()) * kPixels -
                  alignmentShiftOf<PixelBytes, accessWidth(kBytes)>(job.dst.row(y));
    waitForPreviousKernel();
    if (y >= static_cast<unsigned>(job.src.rows) || x >= job.src.cols)
        return;

    const int rowBytes = job.src.cols * PixelBytes;
    const int from = job.across ? job.src.cols - x - kPixels : x;
    Words<kBytes> words =
        loadBytes<kBytes>(job.src.row(job.mirrorRow(y)), from * PixelBytes, rowBytes).words();
    if (job.across) {
        using Run = Array<OpaquePixel<PixelBytes>, kPixels>;
        const auto pixels = sameBits<Run>(words);
        Run reversed;
#pragma unroll
        for (int i = 0; i < kPixels; ++i)
            reversed[i] = pixels[kPixels - 1 - i];
        words = sameBits<Words<kBytes>>(reversed);
    }
    storeWithinRow<uint8_t, kBytes>(job.dst.row(y), x * PixelBytes, rowBytes, words);
}

/// An in-place flip: each thread swaps one Unit in half of the image with its mirror image.
struct SwapJob {
    FlipJob flip;
    int unitsPerPixel;
    int units; ///< The number of Units in a row of that half.
    unsigned rows;
};

template <class Unit>
__global__ void __launch_bounds__(kFlipThreads) swapKernel(const __grid_constant__ SwapJob job)
{
    const Image& image = job.flip.src;
    const unsigned y = tileY() * blockDim.y + threadIdx.y;
    const int x = static_cast<int>(blockIdx.x) * blockWidth() + threadX();
    const int mirror = job.flip.across
                           ? x + (image.cols - 1 - 2 * (x / job.unitsPerPixel)) * job.unitsPerPixel
                           : x;
    waitForPreviousKernel();
    if (y >= job.rows || x >= job.units)
        return;
    uint8_t* here = image.row(y) + x * sizeof(Unit);
    uint8_t* there = image.row(job.flip.mirrorRow(y)) + mirror * sizeof(Unit);
    const auto mine = load<Unit>(here);
    store(here, load<Unit>(there));
    store(there, mine);
}

cudaError_t flipInPlace(const PixelLaunch& launch, const FlipJob& flip)
{
    const int rowBytes = launch.src.cols * launch.pixelBytes();
    const int moved = flip.across ? launch.pixelBytes() : rowBytes;
    const int width = accessWidth(moved | static_cast<int>(launch.src.alignment() % 16));
    const SwapJob job{flip, moved / width, rowBytes / width / (flip.down ? 1 : 2),
                      static_cast<unsigned>(launch.src.rows / (flip.down ? 2 : 1))};
    return visitConstant<1, 2, 4, 8, 16>(width, [&](auto bytes) {
        return detail::launch<swapKernel<Word<decltype(bytes)::value>>>(
            shapeForRuns(job.units, static_cast<int>(job.rows), kFlipThreads), launch.stream, job);
    });
}

} // namespace

cudaError_t launchFlip(const PixelLaunch& launch, bool across, bool down)
{
    const FlipJob job{launch.src, launch.dst, across, down};
    if (launch.src.data == launch.dst.data)
        return flipInPlace(launch, job);
    return visitPixelBytes(launch.pixelBytes(), [&](auto bytes) {
        constexpr int kBytes = decltype(bytes)::value;
        const int runs = runsToCover(launch.dst.cols, kFlipRun<kBytes>, launch.dst.alignment());
        return detail::launch<flipKernel<kBytes>>(shapeForRuns(runs, launch.dst.rows, kFlipThreads),
                                                  launch.stream, job);
    });
}

} // namespace cv::warpcv::detail

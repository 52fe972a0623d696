// SPDX-License-Identifier: Apache-2.0
// Canny's edge detector. The first kernel computes the gradients and does non-maximum suppression.
// It marks the surviving pixels (ridges) as weak or strong, in two bit planes.
//
// Hysteresis is done by union-find: a connected component of weak pixels is kept if it touches a
// strong pixel. The number of launches is therefore fixed, with no iteration until convergence.
#include "device/core/dependent_launch.cuh"
#include "device/core/warp_size.hpp"
#include "device/sampling/gradients.cuh"
#include "device/skeletons/run_forest.cuh"
#include "device/skeletons/stencil_source.cuh"
#include "imgproc/edges/edges_launch.hpp"
#include "imgproc/shapes/shapes_launch.hpp"
#include "runtime/launch.cuh"
#include "runtime/visit_sizes.hpp"

namespace cv::warpcv::detail {
namespace {

using namespace device;

// The tile of magnitudes has a halo of one pixel.
constexpr int kRidgeTileCols = 128;
constexpr int kRidgeStrips = 2;
constexpr int kStripRows = 16;
constexpr int kRidgeColumns = kRidgeTileCols + 2;
constexpr int kRidgeTileRows = kRidgeStrips * kStripRows - 2;
constexpr int kMagnitudeBytes = kRidgeColumns * kRidgeStrips * kStripRows * sizeof(float);

constexpr int kPaintRun = 16;
constexpr int kPaintThreads = 256;

/// The offset, in the tile of magnitudes, of the neighbour that is closest to the gradient's
/// direction. Of the two opposite neighbours, it is the one below or to the right.
__device__ __forceinline__ unsigned neighbourOffset(float dx, float dy)
{
    // The tangents of 22.5 and 67.5 degrees, rounded as in OpenCV. Each sign test below is exact.
    constexpr float kFlat = 13573.F / 32768;
    constexpr float kSteep = kFlat + 2;
    const unsigned slanted = __float_as_int(dx * dy) < 0 ? kRidgeColumns - 1 : kRidgeColumns + 1;
    const unsigned downwards =
        __fmaf_rn(fabsf(dx), kSteep, -fabsf(dy)) < 0 ? kRidgeColumns : slanted;
    return __fmaf_rn(fabsf(dx), kFlat, -fabsf(dy)) > 0 ? 1 : downwards;
}

/// Column 0 and row 0 are in the tile's halo.
__device__ __forceinline__ float& magnitudeAt(int column, int row)
{
    return sharedArray<float>()[row * kRidgeColumns + column];
}

/// Non-maximum suppression and thresholding of the thread's strip, which starts at (x, y).
/// `offsets` holds each pixel's neighbourOffset() as a byte. Every lane of the warp must call this.
__device__ __forceinline__ void markRidges(const CannyJob& job, int x, int y,
                                           const Words<kStripRows>& offsets)
{
    const Image& image = job.source.image;
    const int first = threadY() == 0 ? 1 : 0;
    const int end = threadY() == kRidgeStrips - 1 ? kStripRows - 1 : kStripRows;
    const uint32_t rows =
        x > 0 && x < image.cols - 1
            ? selectRange<kStripRows>(max(first, 1 - y), min(end, image.rows - 1 - y))
            : 0;
    // Lane i ends up with row i's bits.
    const int lane = threadX() % kWarpLanes;
    uint32_t ridges = 0;
    uint32_t strong = 0;
#pragma unroll
    for (int i = 0; i < kStripRows; ++i) {
        const float* own = &magnitudeAt(threadX() + 1, threadY() * kStripRows + i);
        const int offset = (rows >> i & 1U) != 0 ? numberAt<int, uint8_t>(offsets, i) : 0;
        const float before = fmaxf(own[-offset], job.low);
        const float after = own[offset];
        const uint32_t rowRidges =
            __ballot_sync(kEveryLane, *own > before && *own >= after ? 1 : 0);
        const uint32_t rowStrong = __ballot_sync(kEveryLane, *own > job.high ? 1 : 0);
        ridges = lane == i ? rowRidges : ridges;
        strong = lane == i ? rowStrong : strong;
    }
    if (lane >= first && lane < end && y + lane < image.rows && x / kWordBits < job.strong.words) {
        const size_t index = static_cast<size_t>(y + lane) * job.strong.words + x / kWordBits;
        storeAt(job.weak.bits.data, index, ridges & ~strong);
        storeAt(job.strong.data, index, ridges & strong);
    }
}

/// Works like forEachGradient, except that a Halo of 0 reads the derivatives that the caller gave.
template <int Halo, int Rows, class Visit>
__device__ __forceinline__ void
forEachSourceGradient(const CannyJob& job, const StagedWindow& staged, int x, int y, Visit visit)
{
    if constexpr (Halo == 0) {
        const Image& image = job.source.image;
#pragma unroll
        for (int i = 0; i < Rows; ++i) {
            const float2 gradient = loadGradient(job.source, Replicate()(x, image.cols),
                                                 Replicate()(y + i, image.rows));
            visit(i, gradient.x, gradient.y);
        }
    } else {
        forEachGradient<uint8_t, Halo, Rows>(staged, job.aperture, x, y, visit);
    }
}

constexpr __host__ __device__ int ridgeSourceStep(int radius)
{
    return stagingStep(kRidgeColumns + 2 * radius);
}

template <int Halo>
__global__ void __launch_bounds__(kRidgeTileCols* kRidgeStrips)
    ridgeKernel(const __grid_constant__ CannyJob job)
{
    const int left = static_cast<int>(blockIdx.x) * kRidgeTileCols - 1;
    const int top = static_cast<int>(tileY()) * kRidgeTileRows - 1;
    const Window window{left - Halo, top - Halo, kRidgeColumns + 2 * Halo,
                        kRidgeTileRows + 2 + 2 * Halo};
    const StagedWindow staged(window, 1, kMagnitudeBytes, ridgeSourceStep(Halo));
    const auto magnitudeOf = [&](float dx, float dy) {
        return job.squares ? __fmaf_rn(dx, dx, __fmul_rn(dy, dy)) : fabsf(dx) + fabsf(dy);
    };
    waitForPreviousKernel();
    if (top + 1 >= job.source.image.rows)
        return;
    if constexpr (Halo != 0)
        staged.copyFrom(job.source.image, AnyBorder{job.border});

    const int column = threadX() + 1;
    const int row = threadY() * kStripRows;
    Words<kStripRows> offsets{};
    forEachSourceGradient<Halo, kStripRows>(
        job, staged, left + column, top + row, [&](int i, float dx, float dy) {
            magnitudeAt(column, row + i) = magnitudeOf(dx, dy);
            offsets[i / 4] += neighbourOffset(dx, dy) << 8 * (i % 4);
        });
    if (threadX() < 2 * kStripRows) {
        const int haloColumn = threadX() % 2 * (kRidgeColumns - 1);
        const int haloRow = row + threadX() / 2;
        forEachSourceGradient<Halo, 1>(job, staged, left + haloColumn, top + haloRow,
                                       [&](int /*i*/, float dx, float dy) {
                                           magnitudeAt(haloColumn, haloRow) = magnitudeOf(dx, dy);
                                       });
    }
    __syncthreads();
    markRidges(job, left + column, top + row, offsets);
}

__global__ void __launch_bounds__(kForestThreads)
    weakRunsKernel(const __grid_constant__ CannyJob job)
{
    const ForestPosition place{};
    const auto strongColumns = [&](int dx) {
        return wordAt(job.strong, place.x + dx, place.y - 1) |
               wordAt(job.strong, place.x + dx, place.y) |
               wordAt(job.strong, place.x + dx, place.y + 1);
    };
    waitForPreviousKernel();
    const uint32_t strong = strongColumns(0);
    joinWithinTile(job.weak, wordAt(job.weak.bits, place.x, place.y),
                   strong | leftOfEach(strong, strongColumns(-1)) |
                       rightOfEach(strong, strongColumns(1)));
}

__global__ void __launch_bounds__(kPaintThreads)
    paintEdgesKernel(const __grid_constant__ CannyJob job)
{
    const Image& image = job.source.image;
    const int x = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x) * kPaintRun;
    const unsigned y = tileY() * blockDim.y + threadIdx.y;
    waitForPreviousKernel();
    if (x >= image.cols || y >= static_cast<unsigned>(image.rows))
        return;
    const unsigned index = y * job.strong.words + x / kWordBits;
    const int first = x % kWordBits;
    const auto word = loadAt<uint32_t>(job.weak.bits.data, index);
    const uint32_t weak = word >> first & kWholeRun<kPaintRun>;
    uint32_t edges = loadAt<uint32_t>(job.strong.data, index) >> first;
    forEachBit(runStarts(weak), [&](int start) {
        // The addition's carry clears exactly this bit run.
        if (rootOf(job.weak, nodeOf(index, runAt(word, first + start))) == kAnchor)
            edges |= weak & ~(weak + (1U << start));
    });
    constexpr Words<kPaintRun> kWhite{{~0U, ~0U, ~0U, ~0U}};
    storeWithinRow<uint8_t, kPaintRun>(job.edges.row(y), x, image.cols,
                                       blend<uint8_t, kPaintRun>(edges, kWhite, {}));
}

cudaError_t launchRidges(const CannyJob& job, cudaStream_t stream)
{
    const int radius = job.source.down.data != nullptr ? 0 : job.aperture.radius;
    const LaunchShape shape{
        gridOf(divideUp(job.strong.words * kWordBits, kRidgeTileCols),
               divideUp(job.strong.rows, kRidgeTileRows)),
        dim3(kRidgeTileCols, kRidgeStrips),
        static_cast<size_t>(kMagnitudeBytes +
                            ridgeSourceStep(radius) * (kRidgeTileRows + 2 + 2 * radius))};
    return visitConstant<0, 1, 2, 3>(
        radius, [&](auto known) { return launch<ridgeKernel<known()>>(shape, stream, job); });
}

} // namespace

cudaError_t launchCanny(const CannyJob& job, cudaStream_t stream)
{
    if (const cudaError_t status = launchRidges(job, stream))
        return status;
    if (const cudaError_t status = launch<weakRunsKernel>(forestShape(job.strong), stream, job))
        return status;
    if (const cudaError_t status = launchJoinAcrossTiles(job.weak, stream))
        return status;
    const Image& image = job.source.image;
    return launch<paintEdgesKernel>(
        shapeForRuns(divideUp(image.cols, kPaintRun), image.rows, kPaintThreads), stream, job);
}

} // namespace cv::warpcv::detail

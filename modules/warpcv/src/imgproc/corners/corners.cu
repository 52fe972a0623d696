// SPDX-License-Identifier: Apache-2.0
// Harris and minimum-eigenvalue corner responses. A thread block computes its tile's derivatives
// into shared memory, and then sums their products over each pixel's neighbourhood. In this file,
// `block` is the side of that neighbourhood: OpenCV's blockSize.
#include "device/access/sliding.cuh"
#include "device/core/dependent_launch.cuh"
#include "device/sampling/gradients.cuh"
#include "device/skeletons/stencil_source.cuh"
#include "imgproc/corners/corners_launch.hpp"
#include "ranking/ranking_launch.hpp"
#include "runtime/launch_map.cuh"
#include "runtime/visit_sizes.hpp"

namespace cv::warpcv::detail {
namespace {

using namespace device;

// The tile of derivatives. The tile of responses is smaller by `block - 1` in each direction.
constexpr int kCornerColumns = 64;
constexpr int kCornerStrips = 4;
constexpr int kCornerRun = 8;
constexpr int kCornerRows = kCornerStrips * kCornerRun;
constexpr int kCornerThreads = kCornerColumns * kCornerStrips;
constexpr int kDerivativeBytes = kCornerColumns * kCornerRows * sizeof(float2);

struct Products {
    float xx, xy, yy;
};

__device__ __forceinline__ float responseOf(const CornerJob& job, const Products& sums)
{
    const float trace = sums.xx + sums.yy;
    const float crossed = __fmul_rn(sums.xy, sums.xy);
    if (job.harris)
        return __fmaf_rn(-job.k * trace, trace, __fmaf_rn(sums.xx, sums.yy, -crossed));
    const float spread = 0.5F * (sums.xx - sums.yy);
    return __fmaf_rn(0.5F, trace, -sqrtf(__fmaf_rn(spread, spread, crossed)));
}

/// Writes up to kCornerRun responses, from (x, y) downwards. `rowAt(i)` returns a functor that
/// reads the derivatives in row i, counted from the top of the first response's neighbourhood.
template <class RowAt>
__device__ __forceinline__ void respond(const CornerJob& job, int block, int x, int y, int count,
                                        RowAt rowAt)
{
    Array<Products, kCornerRun> sums{};
    slideDown<kCornerRun>(
        block,
        [&](int row) {
            const auto derivativesAt = rowAt(row);
            Products across{};
            for (int i = 0; i < block; ++i) {
                const float2 d = derivativesAt(i);
                across = {__fmaf_rn(d.x, d.x, across.xx), __fmaf_rn(d.x, d.y, across.xy),
                          __fmaf_rn(d.y, d.y, across.yy)};
            }
            return across;
        },
        [&](int /*tap*/) {
            return [&](int i, const Products& row) {
                sums[i] = {sums[i].xx + row.xx, sums[i].xy + row.xy, sums[i].yy + row.yy};
            };
        });
#pragma unroll
    for (int i = 0; i < kCornerRun; ++i) {
        if (i < count)
            storeAt(job.responses.row(y + i), x, responseOf(job, sums[i]));
    }
}

__device__ __forceinline__ float2& derivativesAt(int column, int row)
{
    return sharedArray<float2>()[row * kCornerColumns + column];
}

/// Fills in the derivatives outside the image. The border rule applies to the derivatives, which
/// gives other values than applying it to the pixels. An entry whose original lies outside the tile
/// is left alone, since no response needs it.
__device__ __forceinline__ void extendDerivatives(const CornerJob& job, const Window& tile)
{
    const Image& image = job.source.image;
    const int x = tile.left + threadX();
    const int fromX = borderIndex(job.border, x, image.cols);
#pragma unroll 1
    for (int row = threadY(); row < kCornerRows; row += kCornerStrips) {
        const int y = tile.top + row;
        const int fromY = borderIndex(job.border, y, image.rows);
        if (within(x, image.cols) && within(y, image.rows))
            continue;
        if (min(fromX, fromY) < 0)
            derivativesAt(threadX(), row) = {};
        else if (within(fromX - tile.left, tile.cols) && within(fromY - tile.top, tile.rows))
            derivativesAt(threadX(), row) = derivativesAt(fromX - tile.left, fromY - tile.top);
    }
    __syncthreads();
}

constexpr __host__ __device__ int cornerSourceStep(int radius, int elementBytes)
{
    return stagingStep((kCornerColumns + 2 * radius) * elementBytes);
}

/// Block is the neighbourhood's side if that is known at compile time, and otherwise 0.
template <class Element, int Halo, int Block>
__global__ void __launch_bounds__(kCornerThreads)
    tiledCornerKernel(const __grid_constant__ CornerJob job)
{
    const Image& image = job.source.image;
    const int block = Block != 0 ? Block : job.block;
    const Window results{static_cast<int>(blockIdx.x) * (kCornerColumns - block + 1),
                         static_cast<int>(tileY()) * (kCornerRows - block + 1),
                         kCornerColumns - block + 1, kCornerRows - block + 1};
    const Window tile{results.left - block / 2, results.top - block / 2, kCornerColumns,
                      kCornerRows};
    const Window window{tile.left - Halo, tile.top - Halo, tile.cols + 2 * Halo,
                        tile.rows + 2 * Halo};
    const StagedWindow staged(window, sizeof(Element), kDerivativeBytes,
                              cornerSourceStep(Halo, sizeof(Element)));
    const int firstRow = threadY() * kCornerRun;
    waitForPreviousKernel();
    if (results.top >= image.rows)
        return;
    stageWithBorder(staged, window, image, job.border);
    forEachGradient<Element, Halo, kCornerRun>(staged, job.aperture, tile.left + threadX(),
                                               tile.top + firstRow, [&](int i, float dx, float dy) {
                                                   derivativesAt(threadX(), firstRow + i) =
                                                       make_float2(dx * job.scale, dy * job.scale);
                                               });
    __syncthreads();
    const Window inside = tile.clippedTo(image);
    if (inside.cols != tile.cols || inside.rows != tile.rows)
        extendDerivatives(job, tile);

    const Window wanted = results.clippedTo(image);
    if (threadX() >= wanted.cols || firstRow >= wanted.rows)
        return;
    respond(job, block, wanted.left + threadX(), wanted.top + firstRow, wanted.rows - firstRow,
            [&](int row) {
                const float2* first =
                    &derivativesAt(threadX(), min(firstRow + row, kCornerRows - 1));
                return [=](int i) { return first[i]; };
            });
}

struct DerivativeProducts {
    float scale;

    __device__ void operator()(const Array<float, 1>& dx, const Array<float, 1>& dy,
                               Array<float, 3>& out) const
    {
        const float x = dx[0] * scale;
        const float y = dy[0] * scale;
        out = {x * x, x * y, y * y};
    }
};

struct ResponseOfSums {
    CornerJob job;

    __device__ void operator()(const Array<float, 3>& sums, Array<float, 1>& out) const
    {
        out[0] = responseOf(job, {sums[0], sums[1], sums[2]});
    }
};

__global__ void cornerPointsKernel(const __grid_constant__ CornerPointsJob job)
{
    const int index = static_cast<int>(blockIdx.x) * blockWidth() + threadX();
    waitForPreviousKernel();
    if (index >= job.count)
        return;
    const unsigned pixel = lowHalf(loadAt<Key>(job.keys, index));
    const unsigned y = pixel / job.cols;
    storeAt(job.points, 2 * index, static_cast<float>(pixel - y * job.cols));
    storeAt(job.points, 2 * index + 1, static_cast<float>(y));
}

} // namespace

cudaError_t launchCornerResponses(const CornerJob& job, cudaStream_t stream)
{
    const int lost = job.block - 1;
    LaunchShape shape{gridOf(divideUp(job.source.image.cols, kCornerColumns - lost),
                             divideUp(job.source.image.rows, kCornerRows - lost)),
                      dim3(kCornerColumns, kCornerStrips), 0};
    const auto tiled = [&](auto element) {
        using Element = decltype(element);
        const int radius = job.aperture.radius;
        shape.sharedBytes = kDerivativeBytes +
                            cornerSourceStep(radius, sizeof element) * (kCornerRows + 2 * radius);
        if (radius == 1 && job.block == 3)
            return launch<tiledCornerKernel<Element, 1, 3>>(shape, stream, job);
        return visitConstant<1, 2, 3>(radius, [&](auto known) {
            return launch<tiledCornerKernel<Element, known(), 0>>(shape, stream, job);
        });
    };
    return job.source.depth == DEPTH_8U ? tiled(uint8_t{}) : tiled(float{});
}

cudaError_t launchDerivativeProducts(const Image& dx, const Plane& dy, float scale,
                                     const Plane& products, cudaStream_t stream)
{
    const Plane planes[] = {dx, dy, products};
    return launchMap(DerivativeProducts{scale}, planes, dx.cols, dx.rows, stream);
}

cudaError_t launchResponsesOfSums(const CornerJob& job, const Image& sums, cudaStream_t stream)
{
    const Plane planes[] = {sums, job.responses};
    return launchMap(ResponseOfSums{job}, planes, sums.cols, sums.rows, stream);
}

cudaError_t launchCornerPoints(const CornerPointsJob& job, cudaStream_t stream)
{
    return launch<cornerPointsKernel>(shapeForItems(job.count, 256), stream, job);
}

} // namespace cv::warpcv::detail

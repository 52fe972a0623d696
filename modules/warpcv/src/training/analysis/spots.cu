// SPDX-License-Identifier: Apache-2.0
// Gaussian images and heat maps. A Gaussian is separable, so a thread computes the horizontal
// factors of its run once, and reuses them for several rows.
#include "device/access/column_writer.cuh"
#include "device/core/dependent_launch.cuh"
#include "device/core/threads.cuh"
#include "runtime/launch.cuh"
#include "training/analysis/analysis_launch.hpp"

#include <cfloat>

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kSpotThreads = 256;
constexpr int kSpotRun = 4;
constexpr int kSpotRows = 8;

/// The grid's x indexes tiles, its y planes and its z images.
struct TiledSpotJob : SpotJob {
    unsigned tilesAcross;
};

struct Spot {
    SpotAxis across, down;
    float peak;
};

__device__ __forceinline__ Spot spotOf(const SpotJob& job)
{
    Spot spot{job.across, job.down, job.peak};
    if (job.keypoints.data == nullptr)
        return spot;
    const uint8_t* row = job.keypoints.row(blockIdx.z);
    const unsigned first = blockIdx.y * job.keypointFloats;
    const auto x = loadAt<float>(row, first);
    const auto y = loadAt<float>(row, first + 1);
    const float peak = job.keypointFloats == 3 ? loadAt<float>(row, first + 2) : job.peak;
    const bool finite = fabsf(x) <= FLT_MAX && fabsf(y) <= FLT_MAX && fabsf(peak) <= FLT_MAX;
    spot.across.offset = finite ? x : 0;
    spot.down.offset = finite ? y : 0;
    spot.peak = finite ? peak : 0;
    return spot;
}

__device__ __forceinline__ float gaussianAt(const SpotAxis& axis, int index)
{
    const float distance = (static_cast<float>(index - axis.base) - axis.offset) * axis.scale;
    return quickExp2(-distance * distance);
}

__global__ void __launch_bounds__(kSpotThreads) spotKernel(const __grid_constant__ TiledSpotJob job)
{
    const int x = (blockIdx.x % job.tilesAcross * blockDim.x + threadIdx.x) * kSpotRun;
    const int top = (blockIdx.x / job.tilesAcross * blockDim.y + threadIdx.y) * kSpotRows;
    waitForPreviousKernel();
    if (x >= job.cols || top >= job.rows)
        return;
    const Spot spot = spotOf(job);
    Array<float, kSpotRun> columns;
#pragma unroll
    for (int i = 0; i < kSpotRun; ++i)
        columns[i] = spot.peak * gaussianAt(spot.across, x + i);
    const Plane map{job.first.data + blockIdx.z * job.imageStep + blockIdx.y * job.planeStep,
                    job.first.step};
    const int bottom = min(top + kSpotRows, job.rows);
    visitElement<AnyElement<float>>(job.first.depth, [&](auto element) {
        ColumnWriter<decltype(element), kSpotRun> writer(map, x, top, job.cols);
#pragma unroll 1
        for (int y = top; y < bottom; ++y) {
            const float factor = gaussianAt(spot.down, y);
            Array<float, kSpotRun> values;
#pragma unroll
            for (int i = 0; i < kSpotRun; ++i)
                values[i] = columns[i] * factor;
            writer.write(values);
        }
    });
}

} // namespace

cudaError_t launchSpots(const SpotJob& job, cudaStream_t stream)
{
    const int runs = divideUp(job.cols, kSpotRun);
    const int rowGroups = divideUp(job.rows, kSpotRows);
    dim3 block = shapeForRuns(runs, rowGroups, kSpotThreads).block;
    block.y = std::min<unsigned>(block.y, rowGroups);
    const unsigned across = divideUp(runs, block.x);
    const unsigned tiles = tileCount(across, divideUp(rowGroups, block.y));
    return launch<spotKernel>({dim3(tiles, job.planes, job.images), block, 0}, stream,
                              TiledSpotJob{job, across});
}

} // namespace cv::warpcv::detail

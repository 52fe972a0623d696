// SPDX-License-Identifier: Apache-2.0
// Connected-component labelling by union-find over bit runs: see device/skeletons/run_forest.cuh.
#include "device/core/dependent_launch.cuh"
#include "device/skeletons/run_forest.cuh"
#include "imgproc/shapes/shapes_launch.hpp"
#include "runtime/launch.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kLabelRun = 4;
constexpr int kLabelThreads = 256;

__global__ void __launch_bounds__(kForestThreads)
    foregroundKernel(const __grid_constant__ ComponentsJob job)
{
    const ForestPosition place{};
    const BitPlane& bits = job.forest.bits;
    uint32_t word = 0;
    waitForPreviousKernel();
    if (place.isIn(bits)) {
        word = selectByMask<kWordBits>({job.src, 1}, place.x * kWordBits, place.y, job.src.cols);
        storeAt(bits.data, place.indexIn(bits), word);
    }
    joinWithinTile(job.forest, word);
}

__global__ void __launch_bounds__(kSeamThreads)
    acrossTilesKernel(const __grid_constant__ RunForest forest)
{
    waitForPreviousKernel();
    joinAcrossTiles(forest);
}

/// A component's label is 1 plus the raster index of the first pixel of its root.
__device__ __forceinline__ int labelOf(const ComponentsJob& job, unsigned root)
{
    const BitPlane& bits = job.forest.bits;
    const unsigned index = wordIndexOf(root);
    uint32_t starts = runStarts(loadAt<uint32_t>(bits.data, index));
#pragma unroll 1
    for (unsigned earlier = root % RunForest::kRunsPerWord; earlier > 0; --earlier)
        starts &= starts - 1;
    const unsigned y = index / bits.words;
    return static_cast<int>(y * job.src.cols + (index - y * bits.words) * kWordBits) +
           __ffs(static_cast<int>(starts));
}

__global__ void __launch_bounds__(kLabelThreads)
    labelKernel(const __grid_constant__ ComponentsJob job)
{
    const int x = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x) * kLabelRun;
    const unsigned y = tileY() * blockDim.y + threadIdx.y;
    waitForPreviousKernel();
    if (x >= job.src.cols || y >= static_cast<unsigned>(job.src.rows))
        return;
    const unsigned index = y * job.forest.bits.words + x / kWordBits;
    const auto word = loadAt<uint32_t>(job.forest.bits.data, index);
    const int first = x % kWordBits;
    const uint32_t own = word >> first & kWholeRun<kLabelRun>;
    Array<int, kLabelRun> labels{};
    forEachBit(runStarts(own), [&](int start) {
        const int label =
            labelOf(job, rootOf(job.forest, nodeOf(index, runAt(word, first + start))));
#pragma unroll
        for (int i = 0; i < kLabelRun; ++i)
            labels[i] = i >= start && (own >> i & 1U) != 0 ? label : labels[i];
    });
    storeWithinRow<int, kLabelRun>(job.labels.row(y), x, job.src.cols, labels);
}

} // namespace

LaunchShape forestShape(const BitPlane& bits)
{
    return {gridOf(divideUp(bits.words, kForestTileWords), divideUp(bits.rows, kForestTileRows)),
            dim3(kForestThreads), sizeof(TileForest)};
}

cudaError_t launchJoinAcrossTiles(const RunForest& forest, cudaStream_t stream)
{
    return launch<acrossTilesKernel>({forestShape(forest.bits).grid, dim3(kSeamThreads), 0}, stream,
                                     forest);
}

cudaError_t launchComponents(const ComponentsJob& job, cudaStream_t stream)
{
    if (const cudaError_t status =
            launch<foregroundKernel>(withoutOverlap(forestShape(job.forest.bits)), stream, job))
        return status;
    if (const cudaError_t status = launchJoinAcrossTiles(job.forest, stream))
        return status;
    return launch<labelKernel>(
        shapeForRuns(divideUp(job.src.cols, kLabelRun), job.src.rows, kLabelThreads), stream, job);
}

} // namespace cv::warpcv::detail

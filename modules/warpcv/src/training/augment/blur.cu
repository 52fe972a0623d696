// SPDX-License-Identifier: Apache-2.0
// Gaussian blur of a batch, on the filters' tiled stencil skeleton. Each block first writes a job
// and weights for its own image to shared memory.
#include "device/skeletons/stencil_tile.cuh"
#include "training/augment/augment_launch.hpp"
#include "training/batch/launch_batch.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

/// The job's padded size. It lies just before the staged rows in shared memory.
constexpr int kJobBytes =
    (sizeof(TiledStencilJob) + kStagingChunk - 1) / kStagingChunk * kStagingChunk;

struct BlurTile {
    struct Settings {
        Neighbourhood around;
        StencilTile tile;
    };
    using Params = BlurKernel;
    static constexpr int kBlocks = 3;

    template <class Job>
    __device__ static void run(const Job& batch)
    {
        static_assert(kBatchTileThreads == StencilTile::kThreads);
        const StencilTile& tile = batch.settings.tile;
        const BatchImage image = batch.plane();
        if (batch.tileColumn() * tile.elements >= image.cols * batch.layout.channels)
            return waitForPreviousKernel();
        const BlurKernel& kernel = batch.params();
        if (threadX() < kernel.size) {
            const int distance = threadX() - kernel.size / 2;
            sharedArray<float>()[threadX()] =
                kernel.peak * exp2f(static_cast<float>(distance * distance) * kernel.exponent);
        }
        auto& job = *sharedArray<TiledStencilJob>(tile.offset - kJobBytes);
        if (threadX() == kBatchTileThreads - 1)
            describe(job, batch.settings, image, kernel.size);
        __syncthreads();
        TiledStencil<StencilOp::Weighted>(job, batch).run();
    }

    /// Fills in the job. Its table is already in shared memory, and the horizontal and vertical
    /// passes use the same weights.
    __device__ static void describe(TiledStencilJob& job, const Settings& settings,
                                    const BatchImage& image, int size)
    {
        job.tile = settings.tile;
        StencilJob& stencil = job.stencil;
        Neighbourhood& around = stencil.around = settings.around;
        around.src = {image.src, image.cols, image.rows};
        around.dst = {image.dst, around.depth};
        around.cols = around.rows = stencil.layers = size;
        around.anchorX = around.anchorY = size / 2;
        stencil.spans = 1;
        stencil.spansOffset = size * sizeof(float);
        stencil.tableBytes = 0;
        stencil.farTable = nullptr;
        *sharedArray<TapSpan>(stencil.spansOffset) = {0, 0, size};
    }
};

} // namespace

int blurTableBytes(int largestSize)
{
    return largestSize * sizeof(float) + sizeof(TapSpan) + kJobBytes;
}

cudaError_t launchBlur(const BatchLaunch& batch, const Neighbourhood& around,
                       const StencilTile& tile, const BlurKernel* kernels)
{
    return launchBatchTiles<BlurTile>(
        batch,
        {tile.elements, tile.rows, dim3(kBatchTileThreads), static_cast<size_t>(tile.sharedBytes)},
        {around, tile}, kernels);
}

} // namespace cv::warpcv::detail

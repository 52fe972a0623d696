// SPDX-License-Identifier: Apache-2.0
// The filters' tiled stencil, with a job and weights that each block writes to shared memory for
// its own image.
#include "augment/kernels.hpp"
#include "batch/launch.cuh"
#include "device/stencil_tile.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

/// The last thing before the staged rows.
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
        TiledStencil<Fold::Weighted>(job, batch).run();
    }

    /// The table is in place already, and its weights serve both across and down.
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
        *sharedArray<Span>(stencil.spansOffset) = {0, 0, size};
    }
};

} // namespace

int blurTableBytes(int largestSize)
{
    return largestSize * sizeof(float) + sizeof(Span) + kJobBytes;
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

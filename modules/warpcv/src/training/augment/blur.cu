// SPDX-License-Identifier: Apache-2.0
// Gaussian blur of a batch, on the filters' tiled stencil skeleton. Each block computes the weights
// for its own image.
#include "device/core/dependent_launch.cuh"
#include "device/skeletons/stencil_tile.cuh"
#include "training/augment/augment_launch.hpp"
#include "training/batch/launch_batch.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

struct BlurTile {
    struct Settings {
        Neighbourhood around;
        StencilTile tile;
        StencilFloats floats;
    };
    using Params = BlurKernel;
    static constexpr int kBlocks = 4;

    template <class Job>
    __device__ static void run(const Job& batch)
    {
        static_assert(kBatchTileThreads == StencilTile::kThreads);
        const Settings& settings = batch.settings;
        const BatchImage image = batch.plane();
        const BlurKernel& kernel = batch.params();
        Neighbourhood around = settings.around;
        around.src = {image.src, image.cols, image.rows};
        around.dst = {image.dst, around.depth};
        around.cols = around.rows = kernel.size;
        around.anchorX = around.anchorY = kernel.size / 2;
        const TiledStencil<StencilOp::Weighted> stencil(around, settings.tile, settings.floats,
                                                        batch.tileColumn(), batch.tileRow());
        if (threadX() < kernel.size) {
            const int distance = threadX() - kernel.size / 2;
            sharedArray<float>()[threadX()] =
                sharedArray<float>()[settings.tile.downWeights + threadX()] =
                    kernel.peak * exp2f(static_cast<float>(distance * distance) * kernel.exponent);
        }
        waitForPreviousKernel();
        if (!stencil.isEmpty())
            stencil.runBothAxes();
    }
};

} // namespace

cudaError_t launchBlur(const BatchLaunch& batch, const Neighbourhood& around,
                       const StencilTile& tile, const BlurKernel* kernels)
{
    return launchBatchTiles<BlurTile>(batch,
                                      {tile.elements.value(), tile.rows, dim3(kBatchTileThreads),
                                       static_cast<size_t>(tile.sharedBytes)},
                                      {around, tile, {}}, kernels);
}

} // namespace cv::warpcv::detail

// SPDX-License-Identifier: Apache-2.0
#include "device/stencil_tile.cuh"
#include "filters/kernels.hpp"
#include "filters/visit_fold.hpp"
#include "runtime/launch.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

template <Fold Kind>
__global__ void __launch_bounds__(StencilTile::kThreads, residentBlocks(3, StencilTile::kThreads))
    tiledStencilKernel(const __grid_constant__ TiledStencilJob job)
{
    TiledStencil<Kind>(job).run();
}

} // namespace

cudaError_t launchTiledStencil(const StencilJob& job, Fold fold, const StencilTile& tile,
                               cudaStream_t stream)
{
    const LaunchShape shape{gridOf(divideUp(job.around.rowElements(), tile.elements),
                                   divideUp(job.around.src.rows, tile.rows)),
                            dim3(StencilTile::kThreads), static_cast<size_t>(tile.sharedBytes)};
    return visitFold(fold, [&](auto kind) {
        return launch<tiledStencilKernel<kind()>>(shape, stream, TiledStencilJob{tile, job});
    });
}

} // namespace cv::warpcv::detail

// SPDX-License-Identifier: Apache-2.0
// The kernel and launch of the skeleton in stencil_tile.cuh.
#include "device/skeletons/stencil_tile.cuh"
#include "filters/filters_launch.hpp"
#include "filters/visit_op.hpp"
#include "runtime/launch.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

template <StencilOp Kind>
__global__ void __launch_bounds__(StencilTile::kThreads, residentBlocks(3, StencilTile::kThreads))
    tiledStencilKernel(const __grid_constant__ TiledStencilJob job)
{
    TiledStencil<Kind>(job).run();
}

} // namespace

cudaError_t launchTiledStencil(const StencilJob& job, StencilOp op, const StencilTile& tile,
                               cudaStream_t stream)
{
    const LaunchShape shape{gridOf(divideUp(job.around.rowElements(), tile.elements),
                                   divideUp(job.around.src.rows, tile.rows)),
                            dim3(StencilTile::kThreads), static_cast<size_t>(tile.sharedBytes)};
    return visitStencilOp(op, [&](auto kind) {
        return launch<tiledStencilKernel<kind()>>(shape, stream, TiledStencilJob{tile, job});
    });
}

} // namespace cv::warpcv::detail

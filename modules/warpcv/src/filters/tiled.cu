// SPDX-License-Identifier: Apache-2.0
// The kernels and launch of the skeleton in stencil_tile.cuh.
#include "device/core/dependent_launch.cuh"
#include "device/skeletons/stencil_tile.cuh"
#include "filters/filters_launch.hpp"
#include "filters/visit_op.hpp"
#include "runtime/launch.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;
using Form = StencilTile::Form;

struct TiledJob {
    StencilTile tile;
    StencilFloats floats;
    StencilJob stencil;
};

/// The forms with pieces keep a run in registers while they stage, and a sum keeps two.
constexpr int blocksWanted(StencilOp op, Form form)
{
    if (form == Form::BothAxes)
        return 4;
    return op == StencilOp::Sum ? 2 : 3;
}

template <StencilOp Kind, Form Shape>
__global__ void __launch_bounds__(StencilTile::kThreads, blocksWanted(Kind, Shape))
    tiledStencilKernel(const __grid_constant__ TiledJob job)
{
    const Neighbourhood& around = job.stencil.around;
    const TiledStencil<Kind> stencil(around, job.tile, job.floats, static_cast<int>(blockIdx.x),
                                     static_cast<int>(tileY()));
    const auto* weights = reinterpret_cast<const float*>(job.stencil.table());
    waitForPreviousKernel();
    if (stencil.isEmpty())
        return;
    if constexpr (Shape == Form::Across) {
        stencil.runAcross(weights);
    } else if constexpr (Shape == Form::Down) {
        stencil.runDown(weights);
    } else {
        // The weights are few enough to be in the argument.
        const auto* inArgument = reinterpret_cast<const float*>(job.stencil.nearTable);
        stencil.stageWeights(inArgument, around.cols, 0);
        stencil.stageWeights(inArgument + around.cols, around.rows, job.tile.downWeights);
        stencil.runBothAxes();
    }
}

} // namespace

cudaError_t launchTiledStencil(const StencilJob& job, StencilOp op, const StencilTile& tile,
                               cudaStream_t stream)
{
    const Image& src = job.around.src;
    const LaunchShape shape{gridOf(divideUp(src.cols, tile.pixels), divideUp(src.rows, tile.rows)),
                            dim3(StencilTile::kThreads), static_cast<size_t>(tile.sharedBytes)};
    TiledJob tiled{tile, {static_cast<float>(job.scale), {}}, job};
    std::copy_n(job.constant, kMaxChannels, tiled.floats.constant);
    return visitStencilOp(op, [&](auto kind) {
        if (tile.form == Form::BothAxes)
            return launch<tiledStencilKernel<kind(), Form::BothAxes>>(shape, stream, tiled);
        return tile.form == Form::Across
                   ? launch<tiledStencilKernel<kind(), Form::Across>>(shape, stream, tiled)
                   : launch<tiledStencilKernel<kind(), Form::Down>>(shape, stream, tiled);
    });
}

} // namespace cv::warpcv::detail

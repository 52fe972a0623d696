// SPDX-License-Identifier: Apache-2.0
// The kernels and launch of area_tile.cuh.
#include "device/sampling/cuda_interpolation.cuh"
#include "runtime/launch.cuh"
#include "warping/resize/area_tile.cuh"
#include "warping/resize/cpu_area_interpolation.cuh"
#include "warping/resize/resize_launch.hpp"
#include "warping/visit_types.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

template <class Interpolation>
__global__ void __launch_bounds__(AreaTile::kThreads, residentBlocks(6, AreaTile::kThreads))
    areaTileKernel(const __grid_constant__ AreaJob job)
{
    AreaShrink<Interpolation>(job).runTile();
}

template <class Interpolation>
__global__ void addRowSumsKernel(const __grid_constant__ AreaJob job)
{
    AreaShrink<Interpolation>(job).addRowSums();
}

template <class Interpolation>
cudaError_t launchShrink(const AreaJob& job, cudaStream_t stream)
{
    const Image& dst = job.resize.dst;
    const AreaTile& tile = job.tile;
    const int tilesDown = tile.isSplit ? divideUp(job.resize.src.rows, tile.stagedRows) : dst.rows;
    const size_t bytes = job.stagingOffset() + tile.stagedRows * tile.stagingStep;
    const cudaError_t status = launch<areaTileKernel<Interpolation>>(
        {gridOf(divideUp(dst.cols, tile.cols), tilesDown), dim3(AreaTile::kThreads), bytes}, stream,
        job);
    if (status != cudaSuccess || !tile.isSplit)
        return status;
    return launch<addRowSumsKernel<Interpolation>>({dim3(dst.cols * job.resize.channels, dst.rows),
                                                    dim3(kWarpLanes),
                                                    AreaShrink<Interpolation>::kRowSumsSharedBytes},
                                                   stream, job);
}

} // namespace

// NOLINTNEXTLINE(readability-non-const-parameter): the kernels write it
cudaError_t launchStrongShrink(const ResizeLaunch& launch, const AreaTile& tile, uint8_t* rowSums)
{
    const AreaJob job{launch.job, tile, rowSums};
    return visitImageDepth(launch.depth, [&](auto element) {
        using T = decltype(element);
        using BlockMean = std::conditional_t<sizeof(T) == 1, CpuByteBlockMean, CpuBlockMean<T>>;
        if (launch.resampling == Resampling::Area)
            return launchShrink<CudaArea<T>>(job, launch.stream);
        return launch.resampling == Resampling::CpuArea
                   ? launchShrink<CpuArea<T>>(job, launch.stream)
                   : launchShrink<BlockMean>(job, launch.stream);
    });
}

} // namespace cv::warpcv::detail

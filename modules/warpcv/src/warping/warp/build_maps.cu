// SPDX-License-Identifier: Apache-2.0
// The kernel of buildWarpAffineMaps and buildWarpPerspectiveMaps.
#include "device/core/dependent_launch.cuh"
#include "device/core/threads.cuh"
#include "device/sampling/positions.cuh"
#include "runtime/launch.cuh"
#include "warping/warp/warp_launch.hpp"

namespace cv::warpcv::detail {
namespace {

constexpr int kThreads = 256;
constexpr int kRun = 4;

struct BuildMapsJob {
    device::Positions positions;
    int cols, rows;
    bool vectorised;
};

template <int Count>
__device__ void writePositions(const device::Positions& positions, int x, int y)
{
    device::Array<float, Count> xs;
#pragma unroll
    for (int i = 0; i < Count; ++i)
        xs[i] = static_cast<float>(x + i);
    const auto run = device::matrixPositions(positions, xs, static_cast<float>(y));
    device::Array<float, Count> ys;
#pragma unroll
    for (int i = 0; i < Count; ++i) {
        xs[i] = run[i].x;
        ys[i] = run[i].y;
    }
    device::storeAligned(positions.maps[0].row(y) + x * sizeof(float), xs);
    device::storeAligned(positions.maps[1].row(y) + x * sizeof(float), ys);
}

__global__ void __launch_bounds__(kThreads)
    buildMapsKernel(const __grid_constant__ BuildMapsJob job)
{
    const bool vectorised = job.vectorised;
    const int first = static_cast<int>(blockIdx.x) * device::blockWidth() * kRun +
                      device::threadX() * (vectorised ? kRun : 1);
    const int y = static_cast<int>(device::tileY()) * device::blockHeight() + device::threadY();
    device::waitForPreviousKernel();
    if (y >= job.rows)
        return;
    if (vectorised && first + kRun <= job.cols)
        return writePositions<kRun>(job.positions, first, y);
    const int spacing = vectorised ? 1 : device::blockWidth();
    for (int x = first; x < min(first + kRun * spacing, job.cols); x += spacing)
        writePositions<1>(job.positions, x, y);
}

} // namespace

cudaError_t launchBuildMaps(const device::Positions& positions, int cols, int rows,
                            cudaStream_t stream)
{
    const bool vectorised =
        (positions.maps[0].alignment() | positions.maps[1].alignment()) % 16 == 0;
    return detail::launch<buildMapsKernel>(shapeForRuns(divideUp(cols, kRun), rows, kThreads),
                                           stream, BuildMapsJob{positions, cols, rows, vectorised});
}

} // namespace cv::warpcv::detail

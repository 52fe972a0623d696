// SPDX-License-Identifier: Apache-2.0
// Planes whose projection neither rotates nor shears, which is the usual case. A thread takes
// several rows of one column, and they share its work along that axis.
#include "device/core/array.cuh"
#include "device/core/dependent_launch.cuh"
#include "device/core/registers.cuh"
#include "inference/postprocess/back_projection.cuh"
#include "inference/postprocess/map_tiles.cuh"
#include "runtime/launch.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kPlaneTileWidth = 128;
constexpr int kPlaneRows = 4;

/// The four cells around a pixel, in any plane.
template <bool IsFloat32>
class Corners {
    using Bits = ValueBits<IsFloat32>;

public:
    using Loaded = Array<uint32_t, 4>;

    Corners() = default;

    __device__ Corners(const Cells& cells, const CellPair& across, int upper, int lower)
        : hasRight_(across.second != across.first), hasLower_(lower != upper)
    {
        const uint32_t rowStep = static_cast<uint32_t>(cells.rowStep) / sizeof(Bits);
        const uint32_t cellStep = static_cast<uint32_t>(cells.cellStep) / sizeof(Bits);
#pragma unroll
        for (int i = 0; i < 4; ++i) {
            indices_[i] = pinned((i < 2 ? upper : lower) * rowStep +
                                 (i % 2 == 0 ? across.first : across.second) * cellStep);
        }
    }

    /// A cell of weight 0 is not read, and keeps its value in `loaded`.
    __device__ void load(const Cells& cells, uint32_t plane, Loaded& loaded) const
    {
        const uint8_t* first =
            pinned(cells.data + size_t{plane} * static_cast<uint32_t>(cells.planeStep));
#pragma unroll
        for (int i = 0; i < 4; ++i) {
            if ((i % 2 == 0 || hasRight_) && (i < 2 || hasLower_))
                loaded[i] = loadAt<Bits>(first, pinned(indices_[i]));
        }
    }

private:
    uint32_t indices_[4]{};
    bool hasRight_ = false;
    bool hasLower_ = false;
};

template <bool IsFloat32>
__global__ void __launch_bounds__(kPlaneTileWidth, 8)
    planesKernel(const __grid_constant__ MapsJob job)
{
    // This must be a copy: see mapsKernel.
    Cells cells = job.cells;
    cells.data = pinned(cells.data + blockIdx.y * cells.imageStep);
    const BackProjection& image = job.images[blockIdx.y];
    const Image& dst = image.dst;
    const MapTile tile(dst, kPlaneTileWidth, kPlaneRows);
    const unsigned x = tile.x + threadIdx.x;
    waitForPreviousKernel();
    if (x >= static_cast<unsigned>(dst.cols) || tile.y >= static_cast<size_t>(dst.rows))
        return;
    const auto top = static_cast<int>(tile.y);
    const int rows = min(dst.rows - top, int{kPlaneRows});
    const CellPair across = cellsAlong(image, 0, static_cast<int>(x), job.nearest);
    CellPair down[kPlaneRows];
    Corners<IsFloat32> corners[kPlaneRows];
#pragma unroll
    for (int j = 0; j < kPlaneRows; ++j) {
        down[j] = cellsAlong(image, 1, top + min(j, rows - 1), job.nearest);
        corners[j] = {cells, across, down[j].first, down[j].second};
    }
    typename Corners<IsFloat32>::Loaded loaded[kPlaneRows]{};
#pragma unroll 1
    for (unsigned c = blockIdx.z; c < static_cast<unsigned>(cells.planes); c += gridDim.z) {
#pragma unroll
        for (int j = 0; j < kPlaneRows; ++j)
            corners[j].load(cells, c, loaded[j]);
#pragma unroll
        for (int j = 0; j < kPlaneRows; ++j) {
            const auto cell = [&](int i) { return valueOf<IsFloat32>(loaded[j][i], cells.depth); };
            const float value = mix(mix(cell(0), cell(1), across.fraction),
                                    mix(cell(2), cell(3), across.fraction), down[j].fraction);
            if (j < rows)
                store(dst.row(c * dst.rows + top + j) + x * sizeof(float),
                      across.covered && down[j].covered ? value : job.outside);
        }
    }
}

} // namespace

cudaError_t launchUprightPlanes(const MapsJob& job, int planeGroups, cudaStream_t stream)
{
    LaunchShape shape{gridOfMaps(job, kPlaneTileWidth, kPlaneRows), dim3(kPlaneTileWidth), 0};
    shape.grid.z = planeGroups;
    return job.cells.depth == DEPTH_32F ? launch<planesKernel<true>>(shape, stream, job)
                                        : launch<planesKernel<false>>(shape, stream, job);
}

} // namespace cv::warpcv::detail

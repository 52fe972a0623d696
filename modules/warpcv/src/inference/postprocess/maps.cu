// SPDX-License-Identifier: Apache-2.0
// Resizes a network's output to images, class maps or planes, through any projection, with a thread
// for each pixel.
#include "device/core/dependent_launch.cuh"
#include "device/core/threads.cuh"
#include "inference/postprocess/back_projection.cuh"
#include "inference/postprocess/map_tiles.cuh"
#include "runtime/launch.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kTileWidth = 64;
constexpr int kTileHeight = 4;

template <class Plane>
__device__ void writeImage(const MapsJob& job, uint8_t* row, unsigned x, bool covered, Plane plane)
{
    const int channels = job.cells.planes;
    float values[kMaxChannels];
#pragma unroll
    for (int c = 0; c < kMaxChannels; ++c)
        values[c] = covered && c < channels ? fmaf(plane(c), job.inverseScale[c], job.mean[c]) : 0;
    visitBlobDepth(job.depth, [&](auto element) {
#pragma unroll
        for (int c = 0; c < kMaxChannels; ++c) {
            const int target = job.swapRB && c % 2 == 0 ? 2 - c : c;
            if (c < channels)
                store(row + (size_t{x} * channels + target) * sizeof element,
                      roundTo<decltype(element)>(values[c]));
        }
    });
}

template <class Plane>
__device__ void writeClass(const MapsJob& job, uint8_t* row, unsigned x, bool covered, Plane plane)
{
    float best = -INFINITY;
    int chosen = covered ? 0 : static_cast<int>(job.outside);
#pragma unroll 4
    for (int c = 0; c < (covered ? job.cells.planes : 0); ++c) {
        const float score = plane(c);
        chosen = score > best ? c : chosen;
        best = fmaxf(best, score);
    }
    if (job.depth == DEPTH_8U)
        store(row + x, static_cast<uint8_t>(chosen));
    else
        store(row + size_t{x} * 2, static_cast<uint16_t>(chosen));
}

template <MapKind Kind, class Plane>
__device__ void write(const MapsJob& job, const Image& dst, unsigned x, size_t y, bool covered,
                      Plane plane)
{
    if constexpr (Kind == MapKind::Image) {
        writeImage(job, dst.row(y), x, covered, plane);
    } else if constexpr (Kind == MapKind::Classes) {
        writeClass(job, dst.row(y), x, covered, plane);
    } else {
#pragma unroll 1
        for (int c = 0; c < job.cells.planes; ++c) {
            const float value = covered ? plane(c) : job.outside;
            if constexpr (Kind == MapKind::Binary)
                storeAt<uint8_t>(dst.row(c * dst.rows + y), x,
                                 covered && value > job.threshold ? UINT8_MAX : 0);
            else
                storeAt(dst.row(c * dst.rows + y), x, value);
        }
    }
}

template <MapKind Kind, bool IsFloat32>
__global__ void __launch_bounds__(kTileWidth* kTileHeight, 4)
    mapsKernel(const __grid_constant__ MapsJob job)
{
    // This must be a copy: with a reference, the CUDA 12.1 compiler never finishes.
    const Cells cells = job.cells;
    const BackProjection& image = job.images[blockIdx.y];
    const Image& dst = image.dst;
    const MapTile tile(dst, kTileWidth, kTileHeight);
    const unsigned x = tile.x + threadIdx.x;
    const size_t y = tile.y + threadIdx.y;
    waitForPreviousKernel();
    if (x >= static_cast<unsigned>(dst.cols) || y >= static_cast<size_t>(dst.rows))
        return;
    const Footprint at = footprintOf(image, x, y, job.nearest);
    const auto cell = [&](int c, int column, int row) {
        const uint8_t* first =
            cellOf(cells, cells.data + blockIdx.y * cells.imageStep, column, row);
        return loadValue<IsFloat32>(first + static_cast<unsigned>(c) * cells.planeStep,
                                    cells.depth);
    };
    // The branch is outside the loops over planes, so that their loads can be in flight together.
    if (at.isOnACell())
        write<Kind>(job, dst, x, y, at.isCovered(),
                    [&](int c) { return cell(c, at.across.first, at.down.first); });
    else
        write<Kind>(job, dst, x, y, at.isCovered(), [&](int c) {
            return at.blend([&](int column, int row) { return cell(c, column, row); });
        });
}

template <MapKind Kind>
cudaError_t launchKind(const MapsJob& job, cudaStream_t stream)
{
    const LaunchShape shape{gridOfMaps(job, kTileWidth, kTileHeight), dim3(kTileWidth, kTileHeight),
                            0};
    return job.cells.depth == DEPTH_32F ? launch<mapsKernel<Kind, true>>(shape, stream, job)
                                        : launch<mapsKernel<Kind, false>>(shape, stream, job);
}

} // namespace

cudaError_t launchMaps(const MapsJob& job, MapKind kind, cudaStream_t stream)
{
    if (kind == MapKind::Image)
        return launchKind<MapKind::Image>(job, stream);
    if (kind == MapKind::Binary)
        return launchKind<MapKind::Binary>(job, stream);
    return kind == MapKind::Classes ? launchKind<MapKind::Classes>(job, stream)
                                    : launchKind<MapKind::Planes>(job, stream);
}

} // namespace cv::warpcv::detail

// SPDX-License-Identifier: Apache-2.0
// Tiles for device/antialias.cuh. Neighbours repeat each other's work where their windows overlap,
// so a tile is as large as shared memory allows, for as long as the GPU stays full.
#include "blob/tiling.hpp"
#include "device/warp_size.hpp"
#include "runtime/overrides.hpp"
#include "runtime/per_device.hpp"

#include <algorithm>
#include <cmath>

namespace cv::warpcv::detail {
namespace {

constexpr int kWarps = device::kMaxResampleThreads / device::kWarpLanes;
constexpr int kLongestSide = 64;
constexpr int kQuad = 4;
constexpr int kQuadWeightBytes = 16;

/// Beyond this, not even one window fits in shared memory.
constexpr double kStrongestScale = 1024;

/// Upper bounds along one axis, for the batch's strongest reduction.
struct Axis {
    double scale;
    double radius; ///< Of the filter, in output pixels.

    /// The source pixels under so many outputs.
    int span(int outputs) const
    {
        return static_cast<int>((outputs - 1) * scale + 2 * radius * std::max(scale, 1.0)) + 2;
    }

    /// For a window that starts anywhere in its first quad.
    int quads() const { return divideUp(span(1) + kQuad - 1, kQuad); }

    int groups(int outputs) const
    {
        return divideUp(span(outputs) + device::kAntialiasGroup - 1, device::kAntialiasGroup);
    }
};

/// An odd number of words.
int conflictFree(int bytes)
{
    return bytes | 4;
}

int64_t blocksToFillGpu()
{
    return 4 * processorCount();
}

class Tiler {
public:
    Tiler(BlobLaunch& batch, Axis across, Axis down) : batch_(batch), across_(across), down_(down)
    {
    }

    /// Whole rounds of the block's warps, with no more source than a thread loads ahead.
    int widest() const
    {
        int width = std::min(kLongestSide, divideUp(output().width, kWarps) * kWarps);
        while (width > kWarps && across_.groups(width) > device::kAntialiasGroupsInFlight)
            width -= kWarps;
        return width;
    }

    /// False if not even one row fits.
    bool layOutTallest(int width) const
    {
        const int64_t columns = int64_t{divideUp(output().width, width)} * batch_.count;
        const auto fillsGpu = [&](int height) {
            return down_.span(height) <= device::kWarpLanes ||
                   columns * divideUp(output().height, height) >= blocksToFillGpu();
        };
        const int rows = overrides().rowsPerThread;
        for (int height = rows != 0 ? rows : kLongestSide; height > 0; --height) {
            if ((rows != 0 || height == 1 || fillsGpu(height)) && layOut(width, height))
                return layOut(width, divideUp(output().height, divideUp(output().height, height)));
        }
        return false;
    }

    /// Roughly the time of the first pass with the present tile.
    int64_t cost() const
    {
        const device::TileShape& tile = batch_.job.tile;
        const int filtering = divideUp(tile.width, kWarps) * (14 * tile.columnQuads + 25);
        const int staging = 45 * divideUp(across_.groups(tile.width), kWarps) + 30;
        // The tables cost about a band.
        const int bands = divideUp(down_.span(tile.height), device::kWarpLanes) + 1;
        const int64_t blocks = int64_t{batch_.shape.grid.x} * batch_.count;
        return std::max(blocks, blocksToFillGpu()) * bands * (filtering + staging);
    }

private:
    const device::TensorArgs& output() const { return batch_.job.output; }

    bool layOut(int width, int height) const
    {
        const int channels = output().channels;
        const int bands = divideUp(down_.span(height), device::kWarpLanes);
        device::TileShape& tile = batch_.job.tile;
        tile.width = width;
        tile.height = height;
        tile.columnQuads = across_.quads();
        tile.rowQuads = down_.quads();
        tile.stagingStep = conflictFree(across_.groups(width) * device::kAntialiasGroup * channels);
        tile.columnStep = conflictFree(bands * device::kWarpLanes * channels);
        const size_t bytes =
            (width + height) * device::kPillowWindowBytes +
            (width * tile.columnQuads + height * tile.rowQuads) * kQuadWeightBytes +
            width * tile.columnStep + device::kWarpLanes * tile.stagingStep;
        batch_.shape = {dim3(divideUp(output().width, width) * divideUp(output().height, height)),
                        dim3(device::kMaxResampleThreads), bytes};
        return bytes <= kMaxSharedBytes;
    }

    BlobLaunch& batch_;
    Axis across_, down_;
};

} // namespace

bool planAntialiasTiles(BlobLaunch& batch)
{
    const double radius = batch.job.interpolation == device::Interpolation::PillowCubic ? 2 : 1;
    Axis across{0, radius};
    Axis down{0, radius};
    for (int i = 0; i < batch.count; ++i) {
        across.scale = std::max(across.scale, batch.sources[i].scaleX);
        down.scale = std::max(down.scale, batch.sources[i].scaleY);
    }
    if (std::max(across.scale, down.scale) > kStrongestScale)
        return false;
    const Tiler tiler(batch, across, down);
    const int asked = std::min(overrides().blockWidth, kLongestSide);
    if (asked != 0)
        return tiler.layOutTallest(asked);
    int best = 0;
    int64_t least = INT64_MAX;
    for (int width = tiler.widest(); width > 0;
         width = width > kWarps ? width - kWarps : width / 2) {
        if (tiler.layOutTallest(width) && tiler.cost() < least) {
            best = width;
            least = tiler.cost();
        }
    }
    return best != 0 && tiler.layOutTallest(best);
}

} // namespace cv::warpcv::detail

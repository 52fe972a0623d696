// SPDX-License-Identifier: Apache-2.0
// The planner for kernels/antialias.cuh. Neighbouring tiles repeat the work in their halos, which
// favours large tiles. Small ones fill the GPU better, and an SM with little shared memory can hold
// more of them.
#include "device/core/warp_size.hpp"
#include "inference/blob/tiling.hpp"
#include "inference/tuning.hpp"

#include <algorithm>
#include <cmath>

namespace cv::warpcv::detail {
namespace {

constexpr int kWarps = device::kMaxResampleThreads / device::kWarpLanes;
constexpr int kQuad = 4;
constexpr int kQuadWeightBytes = 16;

/// Beyond this downscaling factor not even one window fits in shared memory.
constexpr double kMaxScale = 256;

/// Upper bounds along one axis, for the batch's maximum downscaling factor.
struct Axis {
    double scale;
    double radius; ///< The interpolation's support radius, in output pixels.

    /// The source pixels that `outputs` consecutive output pixels read.
    int span(int outputs) const
    {
        return static_cast<int>((outputs - 1) * scale + 2 * radius * std::max(scale, 1.0)) + 2;
    }

    /// The quads that one window covers, wherever it starts in its first quad.
    int quads() const { return divideUp(span(1) + kQuad - 1, kQuad); }

    int groups(int outputs) const
    {
        return divideUp(span(outputs) + device::kAntialiasGroup - 1, device::kAntialiasGroup);
    }
};

/// Pads a multiple of 4 bytes to an odd number of words, which avoids bank conflicts.
int conflictFree(int bytes)
{
    return bytes | 4;
}

class Tiler {
public:
    Tiler(BlobLaunch& batch, Axis across, Axis down, const DeviceFacts& gpu)
        : batch_(batch), across_(across), down_(down), gpu_(gpu)
    {
        for (int i = 0; i < batch.count; ++i) {
            content_.width =
                std::max(content_.width, std::min(batch.sources[i].width, output().width));
            content_.height =
                std::max(content_.height, std::min(batch.sources[i].height, output().height));
        }
    }

    /// The maximum tile width: a multiple of the block's warp count, reduced until a source row can
    /// be prefetched whole.
    int widest() const
    {
        int width =
            std::min(tuning::kMaxAntialiasTileSide, divideUp(output().width, kWarps) * kWarps);
        while (width > kWarps && across_.groups(width) > device::kAntialiasGroupsInFlight)
            width -= kWarps;
        return width;
    }

    int tallest() const
    {
        return evenedOut(std::min(tuning::kMaxAntialiasTileSide, content_.height));
    }

    /// The next height to try: one with fewer bands, or 0.
    int shorterThan(int height) const
    {
        const int rows = bands(height) * 7 / 8 * device::kWarpLanes;
        while (height > 0 && sourceRows(height) > rows)
            --height;
        return height > 0 ? evenedOut(height) : 0;
    }

    /// Returns false if the tile does not fit in shared memory.
    bool layOut(Size size) const
    {
        const auto [width, height] = size;
        const int channels = output().channels;
        device::TileShape& tile = batch_.job.tile;
        tile.width = width;
        tile.height = height;
        tile.columnQuads = across_.quads();
        tile.rowQuads = down_.quads();
        tile.stagingStep = conflictFree(across_.groups(width) * device::kAntialiasGroup * channels);
        tile.columnStep = conflictFree(bands(height) * device::kWarpLanes * channels);
        size_t bytes = 0;
        const auto append = [&](int arrayBytes) {
            return static_cast<uint16_t>(bytes += arrayBytes);
        };
        tile.weightsOffset = append((width + height) * device::kPillowWindowBytes);
        tile.columnsOffset = append(weightQuads() * kQuadWeightBytes);
        tile.bandOffset = append(width * tile.columnStep);
        append(device::kWarpLanes * tile.stagingStep);
        batch_.shape = {dim3(divideUp(output().width, width) * divideUp(output().height, height)),
                        dim3(device::kMaxResampleThreads), bytes};
        return bytes <= kMaxSharedBytes;
    }

    /// An estimate of the launch's time with the current tile. Padding is left out.
    double cost() const
    {
        const device::TileShape& tile = batch_.job.tile;
        const double blocks = 1.0 * divideUp(content_.width, tile.width) *
                              divideUp(content_.height, tile.height) * batch_.count;
        const int resident =
            std::clamp(gpu_.residentBlocks(device::kMaxResampleThreads,
                                           static_cast<int>(batch_.shape.sharedBytes)),
                       1, device::kAntialiasBlocksPerProcessor);
        return blockCost() * tuning::timeOfBlocks(std::ceil(blocks / gpu_.processors), resident);
    }

private:
    const device::TensorArgs& output() const { return batch_.job.output; }

    /// The bands of a YUV image start at an even row.
    int sourceRows(int height) const
    {
        return down_.span(height) + (batch_.job.format.isYuv() ? 1 : 0);
    }

    int bands(int height) const { return divideUp(sourceRows(height), device::kWarpLanes); }

    /// The lowest height that needs no more tiles.
    int evenedOut(int height) const
    {
        return divideUp(content_.height, divideUp(content_.height, height));
    }

    int weightQuads() const
    {
        const device::TileShape& tile = batch_.job.tile;
        return tile.width * tile.columnQuads + tile.height * tile.rowQuads;
    }

    int blockCost() const
    {
        const device::TileShape& tile = batch_.job.tile;
        const int summing = divideUp(tile.width, kWarps) *
                            (tuning::kCostPerQuad * tile.columnQuads + tuning::kCostPerColumn);
        const int perGroup =
            batch_.job.format.isYuv() ? tuning::kCostPerYuvGroup : tuning::kCostPerStagedGroup;
        const int groups = across_.groups(tile.width);
        const int late = std::max(groups - device::kAntialiasGroupsInFlight, 0);
        const int staging = perGroup * divideUp(groups, kWarps) + late * tuning::kCostPerLateGroup +
                            tuning::kCostPerBand;
        const int tables =
            divideUp(weightQuads(), device::kMaxResampleThreads) * tuning::kCostPerWeightQuad;
        const int writing = divideUp(tile.height, device::kMaxResampleThreads / tile.width) *
                            (tuning::kCostPerQuad * tile.rowQuads + tuning::kCostPerPixel);
        return tuning::kCostPerTile + tables + bands(tile.height) * (summing + staging) + writing;
    }

    BlobLaunch& batch_;
    Axis across_, down_;
    const DeviceFacts& gpu_;
    Size content_; ///< The largest part of the blob that is not padding.
};

} // namespace

bool planAntialiasTiles(BlobLaunch& batch, const DeviceFacts& gpu)
{
    const double radius = batch.job.interpolation == device::Interpolation::PillowCubic ? 2 : 1;
    const Point2d scales = maxScalesOf(batch);
    if (std::max(scales.x, scales.y) > kMaxScale)
        return false;
    const Tiler tiler(batch, {scales.x, radius}, {scales.y, radius}, gpu);
    // With a tile for each pixel, the halos make the general resize faster.
    if (!tiler.layOut({1, 2}))
        return false;
    Size best;
    double minCost = INFINITY;
    for (int width = tiler.widest(); width > 0;
         width = width > kWarps ? width - kWarps : width / 2) {
        for (int height = tiler.tallest(); height > 0; height = tiler.shorterThan(height)) {
            if (tiler.layOut({width, height}) && tiler.cost() < minCost) {
                best = {width, height};
                minCost = tiler.cost();
            }
        }
        // Narrower tiles would leave warps idle.
        if (width <= kWarps && !best.empty() && best.width > width)
            break;
    }
    if (best.empty())
        return false;
    const Size asked =
        overridden(best, {tuning::kMaxAntialiasTileSide, tuning::kMaxAntialiasTileSide});
    return tiler.layOut(asked) || tiler.layOut(best);
}

} // namespace cv::warpcv::detail

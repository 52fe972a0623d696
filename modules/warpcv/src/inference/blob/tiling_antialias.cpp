// SPDX-License-Identifier: Apache-2.0
// The planner for kernels/antialias.cuh. Neighbouring tiles repeat the work in their halos, so a
// tile is as large as shared memory allows, provided that the GPU stays full. On a GPU with little
// shared memory, smaller tiles let an SM hold more blocks, and the planner weighs the two.
#include "device/core/warp_size.hpp"
#include "inference/blob/tiling.hpp"
#include "inference/tuning.hpp"
#include "runtime/overrides.hpp"

#include <algorithm>
#include <cmath>

namespace cv::warpcv::detail {
namespace {

constexpr int kWarps = device::kMaxResampleThreads / device::kWarpLanes;
constexpr int kQuad = 4;
constexpr int kQuadWeightBytes = 16;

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
    /// Lays out tiles of which an SM can hold `resident`.
    Tiler(BlobLaunch& batch, Axis across, Axis down, const DeviceFacts& gpu, int resident)
        : batch_(batch), across_(across), down_(down), gpu_(gpu), resident_(resident),
          blocksToFillGpu_(resident * gpu.processors)
    {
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

    /// Lays out the tallest tile that fits and keeps the GPU full. Returns false if no row fits.
    bool layOutTallest(int width) const
    {
        const int64_t columns = int64_t{divideUp(output().width, width)} * batch_.count;
        const auto fillsGpu = [&](int height) {
            return down_.span(height) <= device::kWarpLanes ||
                   columns * divideUp(output().height, height) >= blocksToFillGpu_;
        };
        const int rows = overrides().rowsPerThread;
        for (int height = rows != 0 ? rows : tuning::kMaxAntialiasTileSide; height > 0; --height) {
            if ((rows != 0 || height == 1 || fillsGpu(height)) && layOut(width, height))
                return layOut(width, divideUp(output().height, divideUp(output().height, height)));
        }
        return false;
    }

    /// An estimate of the time of the horizontal pass with the current tile.
    double cost() const
    {
        const device::TileShape& tile = batch_.job.tile;
        const int summing = divideUp(tile.width, kWarps) *
                            (tuning::kCostPerQuad * tile.columnQuads + tuning::kCostPerColumn);
        const int staging =
            tuning::kCostPerStagedGroup * divideUp(across_.groups(tile.width), kWarps) +
            tuning::kCostPerBand;
        // Filling the tables costs about as much as one band.
        const int bands = divideUp(down_.span(tile.height), device::kWarpLanes) + 1;
        const int64_t blocks = int64_t{batch_.shape.grid.x} * batch_.count;
        // An SM idles at a block's barriers unless it has other blocks to run.
        const double slowdown = 1 + 1.0 / resident_;
        return static_cast<double>(std::max(blocks, blocksToFillGpu_) * bands) *
               (summing + staging) * slowdown;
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
        return bytes <= kMaxSharedBytes &&
 gpu_.residentBlocks(device::kMaxResampleThreads, static_cast<int>(bytes)) >= resident_;
    }

    BlobLaunch& batch_;
    Axis across_, down_;
    const DeviceFacts& gpu_;
    int resident_;
    int64_t blocksToFillGpu_;
};

} // namespace

bool planAntialiasTiles(BlobLaunch& batch, const DeviceFacts& gpu)
{
    const double radius = batch.job.interpolation == device::Interpolation::PillowCubic ? 2 : 1;
    const Point2d scales = maxScalesOf(batch);
    if (std::max(scales.x, scales.y) > tuning::kMaxAntialiasScale)
        return false;
    const auto tilerFor = [&](int resident) {
        return Tiler(batch, {scales.x, radius}, {scales.y, radius}, gpu, resident);
    };
    const int fewest = std::clamp(gpu.residentBlocks(device::kMaxResampleThreads, kMaxSharedBytes),
                                  1, tuning::kAntialiasBlocksPerProcessor);
    const int asked = std::min(overrides().blockWidth, tuning::kMaxAntialiasTileSide);
    if (asked != 0)
        return tilerFor(fewest).layOutTallest(asked);
    int bestWidth = 0;
    int bestResident = 0;
    double minCost = INFINITY;
    for (int resident = fewest; resident <= tuning::kAntialiasBlocksPerProcessor; ++resident) {
        const Tiler tiler = tilerFor(resident);
        for (int width = tiler.widest(); width > 0;
             width = width > kWarps ? width - kWarps : width / 2) {
            if (tiler.layOutTallest(width) && tiler.cost() < minCost) {
                bestWidth = width;
                bestResident = resident;
                minCost = tiler.cost();
            }
        }
    }
    return bestWidth != 0 && tilerFor(bestResident).layOutTallest(bestWidth);
}

} // namespace cv::warpcv::detail

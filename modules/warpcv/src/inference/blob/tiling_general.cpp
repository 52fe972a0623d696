// SPDX-License-Identifier: Apache-2.0
// The planners for kernels/general_resize.cuh and kernels/byte_box.cuh. A large tile repeats less
// work, and a small one spreads the work over more of the GPU. For a strong shrink the best tile
// may be a single pixel.
#include "inference/blob/kernels/general_args.hpp"
#include "inference/blob/tiling.hpp"
#include "inference/tuning.hpp"

#include <algorithm>
#include <cmath>

namespace cv::warpcv::detail {
namespace {

using device::Interpolation;

bool isStaged(Interpolation interpolation, double scale)
{
    return device::stagesWindows(interpolation, static_cast<float>(scale));
}

size_t sharedBytesFor(Interpolation interpolation, double maxScale)
{
    if (isStaged(interpolation, maxScale))
        return device::bandBytesOf(true) + device::kGeneralWarps * device::kStagedBytesPerWarp;
    const int taps = device::maxTapsOf(interpolation, static_cast<float>(maxScale), INT_MAX);
    return device::bandBytesOf(false) +
           divideUp(taps, 4) * device::kMaxGeneralTileWidth * device::kPacketBytes;
}

/// Estimates a block's time, for tiles of one width.
class BlockCost {
public:
    BlockCost(Interpolation interpolation, Point2d scales, int width)
        : width_(width), staged_(isStaged(interpolation, scales.x)),
          bandRows_(device::bandRowsOf(width, staged_)),
          columnTaps_(tapsOf(interpolation, scales.x)), rowTaps_(tapsOf(interpolation, scales.y)),
          rowStep_(std::min(scales.y, rowTaps_))
    {
        const int reserved = nextPowerOfTwo(rowTaps_, bandRows_);
        const int most = std::min(device::kMaxRowWeights / reserved, device::kWarpLanes);
        const int inOneBand =
            static_cast<int>(std::clamp<double>((bandRows_ - rowTaps_) / rowStep_ + 1, 0, most));
        const int withOnePixelEach = std::min(device::kGeneralThreads / width, most);
        stripRows_ = 2 * inOneBand <= withOnePixelEach ? withOnePixelEach : inOneBand;
    }

    /// The nearest height, not above `height`, that wastes no part of a strip.
    int inWholeStrips(int height) const
    {
        return height > stripRows_ ? height - height % stripRows_ : height;
    }

    double operator()(int height) const
    {
        const int strips = divideUp(height, stripRows_);
        const double rows = (std::min(height, stripRows_) - 1) * rowStep_ + rowTaps_;
        const double bands = std::ceil(rows / bandRows_);
        // The warps that a short band leaves idle save instructions, but no latency.
        const double busy = (bands + rows / bandRows_) / 2;
        const int perQuad = staged_ ? tuning::kCostPerStagedQuad : tuning::kCostPerDirectQuad;
        const double pixelsPerThread = divideUp(width_ * height, device::kGeneralThreads);
        return tuning::kCostPerTile +
               strips * (bands * tuning::kCostPerGeneralBand +
                         busy * std::ceil(columnTaps_ / 4) * perQuad) +
               pixelsPerThread * (tuning::kCostPerPixel + rowTaps_ * tuning::kCostPerRowTap);
    }

private:
    static double tapsOf(Interpolation interpolation, double scale)
    {
        const int taps = device::maxTapsOf(interpolation, static_cast<float>(scale), INT_MAX);
        return interpolation >= Interpolation::Area ? taps - 1 : taps;
    }

    int width_;
    bool staged_;
    int bandRows_;
    double columnTaps_, rowTaps_;
    double rowStep_; ///< The rows of a band from one output row to the next.
    int stripRows_;
};

Size cheapestTile(const device::ResampleJob& job, int count, Point2d scales, const DeviceFacts& gpu)
{
    const Size blob(job.output.width, job.output.height);
    const bool staged = isStaged(job.interpolation, scales.x);
    const double idle = staged ? tuning::kIdleWhenStaging : 1;
    const int widest =
        nextPowerOfTwo(blob.width, staged ? device::kGeneralWarps : device::kMaxGeneralTileWidth);
    Size best;
    double minCost = INFINITY;
    for (int width = widest; width > 0; width /= 2) {
        const BlockCost blockCost(job.interpolation, scales, width);
        for (int height = std::min(blob.height, device::kMaxGeneralTileHeight); height > 0;
             height = blockCost.inWholeStrips(height * 7 / 8)) {
            const double blocks =
                1.0 * count * divideUp(blob.width, width) * divideUp(blob.height, height);
            const double cost =
                blockCost(height) * tuning::timeOfBlocks(std::ceil(blocks / gpu.processors),
                                                         device::kGeneralBlocksPerProcessor, idle);
            if (cost < minCost) {
                best = {width, height};
                minCost = cost;
            }
        }
        if (job.interpolation < Interpolation::Area)
            break;
    }
    return best;
}

LaunchShape layOut(device::ResampleJob& job, Size tile, size_t sharedBytes)
{
    job.tile.width = tile.width;
    job.tile.height = tile.height;
    return {dim3(tileCount(divideUp(job.output.width, tile.width),
                           divideUp(job.output.height, tile.height))),
            dim3(device::kGeneralThreads), sharedBytes};
}

LaunchShape planByteBoxTiles(device::ResampleJob& job, int count, const DeviceFacts& gpu)
{
    // Each block waits while one thread works out its box, so all of them should run at once.
    const int64_t columns = int64_t{count} * divideUp(job.output.width, device::kWarpLanes);
    const int resident = gpu.processors * device::kByteBoxBlocksPerProcessor;
    const int tilesDown = std::max(static_cast<int>(resident / columns),
                                   divideUp(job.output.height, device::kMaxByteBoxHeight));
    const int rounds =
        divideUp(divideUp(job.output.height, tilesDown), device::kByteBoxRowsPerRound);
    const Size tile = overridden({device::kWarpLanes, rounds * device::kByteBoxRowsPerRound},
                                 {device::kWarpLanes, device::kMaxByteBoxHeight});
    return layOut(job, {device::kWarpLanes, tile.height}, 0);
}

} // namespace

LaunchShape planGeneralTiles(device::ResampleJob& job, int count, Point2d likelyScales,
                             double maxScale, const DeviceFacts& gpu)
{
    if (device::needsOnlyTwoByteTaps(job))
        return planByteBoxTiles(job, count, gpu);
    const Size tile = overridden(cheapestTile(job, count, likelyScales, gpu),
                                 {device::kMaxGeneralTileWidth, device::kMaxGeneralTileHeight});
    return layOut(job, tile, sharedBytesFor(job.interpolation, maxScale));
}

LaunchShape planBoxes(device::ResampleJob& job, Size image, int count, const DeviceFacts& gpu)
{
    // The kernel adapts to each box, so the tile need only suit a likely one. With the
    // interpolations that read every pixel, the large boxes take the time.
    const Point2d likelyScales =
        job.interpolation >= device::Interpolation::Area
            ? Point2d(0.5 * image.width / job.output.width, 0.5 * image.height / job.output.height)
            : Point2d(1, 1);
    return planGeneralTiles(job, count, likelyScales, INFINITY, gpu);
}

} // namespace cv::warpcv::detail

// SPDX-License-Identifier: Apache-2.0
#include "inference/blob/tiling.hpp"

#include "device/core/access_width.hpp"
#include "inference/tuning.hpp"
#include "runtime/depths.hpp"
#include "runtime/memory_span.hpp"
#include "runtime/overrides.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

namespace cv::warpcv::detail {
namespace {

double meanScaleY(const BlobLaunch& launch)
{
    double sum = 0;
    for (int i = 0; i < launch.count; ++i)
        sum += launch.sources[i].scaleY;
    return sum / launch.count;
}

/// The batch's maximum horizontal and vertical downscaling factors, or nothing if an image cannot
/// be staged.
std::optional<Point2d> stagingScales(const BlobLaunch& launch)
{
    const int pixelBytes = launch.job.format.pixelBytes;
    for (int i = 0; i < launch.count; ++i) {
        const device::ResampleSource& source = launch.sources[i];
        // A four-byte pixel is read as one word, and is as aligned in the copy as in the image.
        if (std::max(source.cols, source.rows) >= device::kMaxStagedSide ||
            source.cols * pixelBytes < device::kStagingChunk ||
            source.step % device::kStagingChunk != 0 ||
            (pixelBytes == 4 && !isAligned(source.data, 0, 4)))
            return std::nullopt;
    }
    return maxScalesOf(launch);
}

/// An upper bound on the source pixels that `outputs` consecutive output pixels read.
double sourceSpan(int outputs, double scale)
{
    return std::ceil((outputs - 1) * scale) + 3;
}

bool allowsVectorStores(const device::TensorArgs& output, int run)
{
    // The run's pixels do not adjoin if these are only some of their channels.
    if (output.interleaved && output.pixelStep != output.channels * elementBytes(output.depth))
        return false;
    const size_t planeSteps = output.interleaved ? 0 : output.channelOffset[1];
    return isAligned(output.data, output.imageStep | output.rowStep | planeSteps,
                     device::accessWidth(run * output.pixelStep));
}

Size blockFor(Size hint, int outputWidth, bool staged)
{
    if (hint.empty())
        return staged && outputWidth >= tuning::kMinWidthForWideBlocks
                   ? Size(tuning::kWideBlobBlockWidth, 1)
                   : Size(tuning::kBlobBlockWidth, tuning::kBlobBlockHeight);
    const int width = std::min(hint.width, device::kMaxResampleThreads);
    return {width, std::min(hint.height, device::kMaxResampleThreads / width)};
}

/// How many times over the launch would fill the GPU, with a thread for each run.
double wavesOfRuns(const BlobLaunch& launch, bool staged, const DeviceFacts& gpu)
{
    const device::TensorArgs& output = launch.job.output;
    const double pixels = static_cast<double>(output.width) * output.height * launch.count;
    return gpu.waves(pixels / device::resampleRunLength(output.channels, staged));
}

bool stagingPays(const BlobLaunch& launch, const DeviceFacts& gpu)
{
    return wavesOfRuns(launch, true, gpu) > tuning::kWavesToStageBlob &&
           meanScaleY(launch) < tuning::maxStagedBlobScale(launch.job.format.pixelBytes);
}

int rowsPerThreadFor(const BlobLaunch& launch, bool staged, const DeviceFacts& gpu)
{
    if (overrides().rowsPerThread != 0)
        return overrides().rowsPerThread;
    const double wanted =
        wavesOfRuns(launch, staged, gpu) * (staged ? tuning::kStagedBlobRowsPerWave : 1);
    return nextPowerOfTwo(wanted,
                          tuning::maxBlobRows(elementBytes(launch.job.output.depth), staged));
}

/// Fills in the tile and launch shape. reserveStaging() adds the shared memory for staging.
void layOut(BlobLaunch& launch, Size blockHint, bool staged, const DeviceFacts& gpu)
{
    const device::TensorArgs& output = launch.job.output;
    const Size block = blockFor(blockHint, output.width, staged);
    const int run = device::resampleRunLength(output.channels, staged);
    const int rows = std::max(rowsPerThreadFor(launch, staged, gpu),
                              divideUp(output.height, kMaxGridRows * block.height));
    const Size tile(block.width * run, block.height * rows);
    launch.staged = staged;
    launch.job.tile = {tile.width, tile.height, rows, 0, allowsVectorStores(output, run), 0, 0,
                       0,          0,           0,    0};
    launch.shape = {dim3(divideUp(output.width, tile.width), divideUp(output.height, tile.height),
                         launch.count),
                    dim3(block.width, block.height),
                    static_cast<size_t>(tile.width + tile.height) * device::kTapBytes};
}

/// False if a tile's source does not fit in shared memory.
bool reserveStaging(BlobLaunch& launch, Point2d scales)
{
    device::TileShape& tile = launch.job.tile;
    const double rowBytes = sourceSpan(tile.width, scales.x) * launch.job.format.pixelBytes;
    const double step = device::estimatedStagingStep(rowBytes);
    const double bytes =
        static_cast<double>(launch.shape.sharedBytes) + step * sourceSpan(tile.height, scales.y);
    if (bytes > kMaxSharedBytes)
        return false;
    tile.stagingStep = static_cast<int>(step);
    launch.shape.sharedBytes = static_cast<size_t>(bytes);
    return true;
}

} // namespace

Point2d maxScalesOf(const BlobLaunch& batch)
{
    Point2d scales;
    for (int i = 0; i < batch.count; ++i) {
        const device::ResampleSource& source = batch.sources[i];
        scales = {std::max(scales.x, source.scaleX), std::max(scales.y, source.scaleY)};
    }
    return scales;
}

Size overridden(Size tile, Size largest)
{
    const Overrides& asked = overrides();
    return {std::min(asked.blockWidth != 0 ? asked.blockWidth : tile.width, largest.width),
            std::min(asked.rowsPerThread != 0 ? asked.rowsPerThread : tile.height, largest.height)};
}

void planTiles(BlobLaunch& launch, Size blockHint, bool mayStage, const DeviceFacts& gpu)
{
    if (mayStage && overrides().staged.value_or(stagingPays(launch, gpu))) {
        if (const std::optional<Point2d> scales = stagingScales(launch)) {
            layOut(launch, blockHint, true, gpu);
            if (reserveStaging(launch, *scales))
                return;
        }
    }
    layOut(launch, blockHint, false, gpu);
}

LaunchShape matrixShape(Size blob)
{
    constexpr int kSide = device::kMatrixTileSide;
    return {dim3(divideUp(blob.width, kSide) * divideUp(blob.height, kSide)),
            dim3(kSide, device::kMatrixBlockRows), 0};
}

} // namespace cv::warpcv::detail

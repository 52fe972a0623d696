// SPDX-License-Identifier: Apache-2.0
// The numbers here come from `warpcv_perf --shapes` on an H200.
#include "blob/tiling.hpp"

#include "device/access_width.hpp"
#include "runtime/depths.hpp"
#include "runtime/overrides.hpp"
#include "runtime/per_device.hpp"
#include "runtime/region.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

namespace cv::warpcv::detail {
namespace {

/// Below this, float rounding moves a sampling position by well under a pixel.
constexpr int kMaxStagedSide = 1 << 22;

double meanScaleY(const BlobLaunch& launch)
{
    double sum = 0;
    for (int i = 0; i < launch.count; ++i)
        sum += launch.sources[i].scaleY;
    return sum / launch.count;
}

/// The strongest reduction across and down, or nothing if an image cannot be staged.
std::optional<Point2d> stagingScales(const BlobLaunch& launch)
{
    const int pixelBytes = launch.job.format.pixelBytes;
    Point2d strongest;
    for (int i = 0; i < launch.count; ++i) {
        const device::ResampleSource& source = launch.sources[i];
        // A four-byte pixel is read as one word, and is as aligned in the copy as in the image.
        if (std::max(source.cols, source.rows) >= kMaxStagedSide ||
            source.cols * pixelBytes < device::kStagingChunk ||
            source.step % device::kStagingChunk != 0 ||
            (pixelBytes == 4 && !isAligned(source.data, 0, 4)))
            return std::nullopt;
        strongest = {std::max(strongest.x, source.scaleX), std::max(strongest.y, source.scaleY)};
    }
    return strongest;
}

/// At most how many source pixels lie under so many output ones.
double sourceSpan(int outputs, double scale)
{
    return std::ceil((outputs - 1) * scale) + 3;
}

bool allowsWideStores(const device::TensorArgs& output, int run)
{
    const size_t planeSteps = output.interleaved ? 0 : output.channelOffset[1];
    return isAligned(output.data, output.imageStep | output.rowStep | planeSteps,
                     device::accessWidth(run * output.pixelStep));
}

/// Wide tiles write longer bursts, where the output is wide enough not to waste threads on them.
Size blockFor(Size hint, int outputWidth, bool staged)
{
    if (hint.empty())
        return staged && outputWidth >= 2048 ? Size(128, 1) : Size(32, 4);
    const int width = std::min(hint.width, device::kMaxResampleThreads);
    return {width, std::min(hint.height, device::kMaxResampleThreads / width)};
}

/// How many times over the launch would fill the GPU, with a thread for each run.
double wavesOfRuns(const BlobLaunch& launch, bool staged)
{
    const device::TensorArgs& output = launch.job.output;
    const double pixels = static_cast<double>(output.width) * output.height * launch.count;
    return pixels / device::resampleRunLength(output.channels, staged) / residentThreads();
}

/// Staging costs a second barrier and half the threads, which only a large launch earns back. Its
/// gain is in instructions, so it pays at stronger reductions where a pixel is fewer bytes.
bool stagingPays(const BlobLaunch& launch)
{
    const double strongest = launch.job.format.pixelBytes == 1 ? 2.0 : 1.25;
    return wavesOfRuns(launch, true) > 1.5 && meanScaleY(launch) < strongest;
}

/// More rows spread a thread's set-up, until the GPU is no longer full or the memory system, which
/// prefers short walks, is the limit. Smaller elements reach that limit later.
int rowsPerThreadFor(const BlobLaunch& launch, bool staged)
{
    const int element = elementBytes(launch.job.output.depth);
    const int most = staged ? std::min(32 / element, 16) : 8 / element;
    const double waves = wavesOfRuns(launch, staged) * (staged ? 2 : 1);
    int rows = 1;
    while (rows < most && rows < waves)
        rows *= 2;
    return overrides().rowsPerThread != 0 ? overrides().rowsPerThread : rows;
}

/// Fills in the launch for one walk, but for the room that staging needs.
void layOut(BlobLaunch& launch, Size blockHint, bool staged)
{
    const device::TensorArgs& output = launch.job.output;
    const Size block = blockFor(blockHint, output.width, staged);
    const int run = device::resampleRunLength(output.channels, staged);
    const int rows = std::max(rowsPerThreadFor(launch, staged),
                              divideUp(output.height, kMaxGridRows * block.height));
    const Size tile(block.width * run, block.height * rows);
    launch.staged = staged;
    launch.job.tile = {tile.width, tile.height, rows, 0, allowsWideStores(output, run), 0, 0, 0};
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
    // One more chunk, since a window can start anywhere in its first.
    const double step = (std::ceil(rowBytes / device::kStagingChunk) + 1) * device::kStagingChunk;
    const double bytes =
        static_cast<double>(launch.shape.sharedBytes) + step * sourceSpan(tile.height, scales.y);
    if (bytes > kMaxSharedBytes)
        return false;
    tile.stagingStep = static_cast<int>(step);
    launch.shape.sharedBytes = static_cast<size_t>(bytes);
    return true;
}

} // namespace

void planTiles(BlobLaunch& launch, Size blockHint, bool mayStage)
{
    if (mayStage && overrides().staged.value_or(stagingPays(launch))) {
        if (const std::optional<Point2d> scales = stagingScales(launch)) {
            layOut(launch, blockHint, true);
            if (reserveStaging(launch, *scales))
                return;
        }
    }
    layOut(launch, blockHint, false);
}

LaunchShape generalShape(Size blob)
{
    constexpr int kSide = device::kGeneralTileSide;
    return {dim3(divideUp(blob.width, kSide) * divideUp(blob.height, kSide)),
            dim3(kSide, device::kGeneralBlockRows), 0};
}

} // namespace cv::warpcv::detail

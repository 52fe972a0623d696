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

namespace cv::warpcv::detail {
namespace {

constexpr int kMaxGridRows = 65535;
constexpr size_t kMaxSharedBytes = size_t{48} << 10;

/// Below this, float rounding moves a sampling position by well under a pixel.
constexpr int kMaxStagedSide = 1 << 22;

int divideUp(int value, int divisor)
{
    return (value - 1) / divisor + 1;
}

/// What the choice depends on in a launch's images.
struct Survey {
    double meanScaleY = 0;
    double maxScaleX = 0;
    double maxScaleY = 0;
    bool stageable = true;

    explicit Survey(const BlobLaunch& launch)
    {
        const int pixelBytes = launch.job.format.pixelBytes;
        for (int i = 0; i < launch.count; ++i) {
            const device::ResampleSource& source = launch.sources[i];
            meanScaleY += source.scaleY;
            maxScaleX = std::max(maxScaleX, source.scaleX);
            maxScaleY = std::max(maxScaleY, source.scaleY);
            stageable = stageable && std::max(source.cols, source.rows) < kMaxStagedSide &&
                        source.cols * pixelBytes >= device::kStagingChunk &&
                        source.step % device::kStagingChunk == 0;
        }
        meanScaleY /= launch.count;
        // Words of a four-channel pixel are read whole, so they must be aligned in the copy too.
        if (pixelBytes == 4)
            stageable = stageable && std::all_of(launch.sources, launch.sources + launch.count,
                                                 [](const device::ResampleSource& source) {
                                                     return isAligned(source.data, 4);
                                                 });
    }
};

/// At most how many source pixels lie under so many output ones.
double sourceSpan(int outputs, double scale)
{
    return std::ceil((outputs - 1) * scale) + 3;
}

bool allowsWideStores(const device::TensorArgs& output, int run)
{
    const size_t planeSteps = output.interleaved ? 0 : output.channelOffset[1];
    const size_t width = device::accessWidth(run * output.pixelStep);
    return isAligned(output.data, width) &&
           (output.imageStep | output.rowStep | planeSteps) % width == 0;
}

Size blockFor(Size hint)
{
    if (hint.empty())
        return {32, 4};
    const int width = std::min(hint.width, device::kMaxResampleThreads);
    return {width, std::min(hint.height, device::kMaxResampleThreads / width)};
}

/// How many times over the launch would fill the GPU, with a thread for each run.
double wavesOfRuns(const BlobLaunch& launch, bool staged)
{
    const device::TensorArgs& output = launch.job.output;
    const double pixels = static_cast<double>(output.width) * output.height * launch.count;
    return pixels / device::resampleRunLength(output.channels, staged) /
           std::max(residentThreads(), 1);
}

/// Staging costs a second barrier and half the threads, which only a large launch earns back. Its
/// gain is in instructions, so it pays at stronger reductions where a pixel is fewer bytes.
bool stagingPays(const BlobLaunch& launch, const Survey& survey)
{
    const double strongest = launch.job.format.pixelBytes == 1 ? 2.0 : 1.25;
    return survey.meanScaleY < strongest && wavesOfRuns(launch, true) > 1.5;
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

/// Fills in the launch for one walk. False if its source does not fit in shared memory.
bool tryWalk(BlobLaunch& launch, const Survey& survey, Size block, bool staged)
{
    const device::TensorArgs& output = launch.job.output;
    const int run = device::resampleRunLength(output.channels, staged);
    const int rows = std::max(rowsPerThreadFor(launch, staged),
                              divideUp(output.height, kMaxGridRows * block.height));
    device::TileShape tile{block.width * run, block.height * rows, rows, 0,
                           allowsWideStores(output, run)};
    double sharedBytes = (tile.width + tile.height) * device::kTapBytes;
    if (staged) {
        // One more chunk, since a window can start anywhere in its first.
        const double rowBytes =
            sourceSpan(tile.width, survey.maxScaleX) * launch.job.format.pixelBytes;
        const double step =
            (std::ceil(rowBytes / device::kStagingChunk) + 1) * device::kStagingChunk;
        sharedBytes += step * sourceSpan(tile.height, survey.maxScaleY);
        if (sharedBytes > kMaxSharedBytes)
            return false;
        tile.stagingStep = static_cast<int>(step);
    }
    launch.staged = staged;
    launch.job.tile = tile;
    launch.shape = {dim3(divideUp(output.width, tile.width), divideUp(output.height, tile.height),
                         launch.count),
                    dim3(block.width, block.height), static_cast<size_t>(sharedBytes)};
    return true;
}

} // namespace

void planTiles(BlobLaunch& launch, Size blockHint)
{
    const Survey survey(launch);
    const Size block = blockFor(blockHint);
    const bool staged =
        survey.stageable && overrides().staged.value_or(stagingPays(launch, survey));
    if (!staged || !tryWalk(launch, survey, block, true))
        tryWalk(launch, survey, block, false);
}

} // namespace cv::warpcv::detail

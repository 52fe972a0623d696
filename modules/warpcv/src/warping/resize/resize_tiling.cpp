// SPDX-License-Identifier: Apache-2.0
// Chooses the tiles of resize and the pyramids.
#include "device/access/staging_layout.hpp"
#include "device/core/access_width.hpp"
#include "runtime/overrides.hpp"
#include "warping/resize/resize_launch.hpp"
#include "warping/tuning.hpp"

#include <algorithm>
#include <cmath>

namespace cv::warpcv::detail {
namespace {

using device::ResizeJob;

class ResizePlanner {
public:
    ResizePlanner(ResizeJob& job, int taps, int elementBytes, const DeviceFacts& gpu)
        : job_(job), gpu_(gpu), taps_(taps), elementBytes_(elementBytes),
          run_(device::resizeRunLength(taps, elementBytes)), width_(job.dst.cols * job.channels)
    {
    }

    ResizePlan plan(bool canStage)
    {
        const Overrides& forced = overrides();
        block_ = forced.blockWidth != 0
                     ? dim3(forced.blockWidth, forced.blockHeight)
                     : dim3(tuning::kResizeBlockWidth, tuning::kResizeBlockHeight);
        const int pack = std::min(run_, 4) * elementBytes_;
        job_.packed = (job_.dst.alignment() % pack == 0) && forced.packed.value_or(packingPays());

        bool staged = canStage && std::max(job_.src.cols, job_.src.rows) < device::kMaxStagedSide &&
                      forced.staged.value_or(stagingPays());
        if (staged && forced.blockWidth == 0 && taps_ == 2 && elementBytes_ == 1)
            block_.y = tuning::kShortResizeBlockHeight;
        int rows = forced.rowsPerThread != 0 ? forced.rowsPerThread : rowsPerThread(staged);
        while (staged && forced.rowsPerThread == 0 && rows > 1 &&
               stagedBytes(rows) > tuning::kPreferredResizeSharedBytes) {
            if (taps_ >= tuning::kManyTaps && rows <= tuning::kRowsWithManyTaps &&
                block_.y == tuning::kResizeBlockHeight)
                block_.y = tuning::kShortResizeBlockHeight;
            else
                rows /= 2;
        }
        staged = staged && stagedBytes(rows) <= kMaxSharedBytes;

        job_.rowsPerThread = rows;
        job_.stagingStep = staged ? static_cast<int>(stagingStep()) : 0;
        const dim3 grid =
            gridOf(divideUp(width_, tileWidth()), divideUp(job_.dst.rows, tileHeight(rows)));
        const double shared = staged ? stagedBytes(rows) : tableBytes(rows);
        return {{grid, block_, static_cast<size_t>(shared)}, staged, !forced.genericKernels};
    }

private:
    int tileWidth() const { return static_cast<int>(block_.x) * run_; }
    int tileHeight(int rows) const { return static_cast<int>(block_.y) * rows; }
    int tableBytes(int rows) const { return tileHeight(rows) * device::rowTapsBytes(taps_); }

    /// An upper bound on the source pixels that `outputs` consecutive output pixels read.
    double span(int outputs, const device::ResizeAxis& axis) const
    {
        const double taps = taps_ != 0 ? taps_ : std::ceil(axis.scale) + 1;
        return std::ceil((std::min(outputs, axis.outputs) - 1) * axis.scale) + taps + 1;
    }

    double stagingStep() const
    {
        const double pixels = span(divideUp(tileWidth(), job_.channels) + 1, job_.across);
        return device::estimatedStagingStep(pixels * job_.channels * elementBytes_);
    }

    double stagedBytes(int rows) const
    {
        return tableBytes(rows) + stagingStep() * span(tileHeight(rows), job_.down);
    }

    bool packingPays() const
    {
        return elementBytes_ * job_.across.scale <= tuning::kMaxPackedSourceBytes;
    }

    /// How many times over a thread for each run would fill the GPU.
    double waves() const { return gpu_.waves(static_cast<double>(width_) * job_.dst.rows / run_); }

    /// Staging the whole window is wasted on rows that no tap reads. Area interpolation reads them
    /// all, but a small float image has too few blocks to overlap its large copies with arithmetic.
    bool stagingPays() const
    {
        if (taps_ != 0)
            return job_.down.scale <= taps_;
        return elementBytes_ < 4 || waves() >= 1 ||
               stagedBytes(1) <= tuning::kPreferredResizeSharedBytes;
    }

    int rowsPerThread(bool staged) const
    {
        if (!staged && elementBytes_ == 4 && taps_ <= 2)
            return taps_ == 0 ? nextPowerOfTwo(tuning::kDirectFloatAreaRowsPerWave * waves(),
                                               tuning::kMaxDirectRows)
                              : 1;
        if (!staged)
            return nextPowerOfTwo(tuning::kDirectRowsPerWave * waves(), tuning::kMaxDirectRows);
        const double toShareTaps = waves() > tuning::kWavesToShareTaps
                                       ? tuning::kTapSpansPerThread * taps_ / job_.down.scale
                                       : 0;
        return nextPowerOfTwo(std::max(waves(), toShareTaps), tuning::kMaxStagedResizeRows);
    }

    ResizeJob& job_;
    DeviceFacts gpu_;
    int taps_;
    int elementBytes_;
    int run_;
    int width_; ///< The output's width, in elements.
    dim3 block_;
};

bool canMoveWholePixels(const ResizeJob& job, int pixelBytes)
{
    const uintptr_t alignment = job.src.alignment() | job.dst.alignment();
    return job.channels <= device::kMaxChannels &&
           alignment % device::accessWidth(pixelBytes) == 0 && job.src.hasShortStep();
}

} // namespace

ResizePlan planResize(ResizeJob& job, int taps, int elementBytes, bool canStage,
                      const DeviceFacts& gpu)
{
    return ResizePlanner(job, taps, elementBytes, gpu).plan(canStage);
}

int rowsOfPixelKernel(const ResizeJob& job, int taps, int elementBytes)
{
    const int pixelBytes = job.channels * elementBytes;
    if (!canMoveWholePixels(job, pixelBytes))
        return 0;
    // A tile saves instructions by sharing each source row among the output rows that read it.
    const double pixels = 1.0 * job.dst.cols * job.dst.rows;
    const double instructions =
        tuning::kPixelSetUpCost + tuning::kPixelTapCost * taps * taps * job.channels;
    const double bytesRead =
        std::min<double>(job.down.scale, taps) *
        std::min<double>(job.across.scale * pixelBytes, taps * pixelBytes + 32);
    const bool sharesRows = job.down.scale < taps;
    const double spare = taps <= 2 && job.down.scale >= 1
                             ? tuning::kInstructionsPerByte * (bytesRead + pixelBytes)
                             : 0;
    double excess = taps == 2 && !sharesRows ? 0 : instructions - spare;
    // pyrDown's own kernel wins for colour bytes, and this one where a tap is one long load.
    if (taps == 5 && elementBytes == 1 && job.channels > 1)
        excess = INFINITY;
    else if (taps == 5 && pixelBytes % 8 == 0)
        excess = 0;
    if (!suitsLightKernel(pixels * excess, tuning::kLightResizeInstructions))
        return 0;
    return deviceFacts().waves(pixels) > tuning::kWavesOfSingleRows
               ? device::mostPixelRows(taps, pixelBytes)
               : 1;
}

bool isStrongShrink(const ResizeJob& job)
{
    const double area = job.across.scale * job.down.scale;
    const double waves = deviceFacts().waves(1.0 * job.dst.cols * job.channels * job.dst.rows);
    return overrides().light.value_or(
        area >= tuning::kStrongShrinkArea ||
        (area >= tuning::kSmallStrongShrinkArea && waves < tuning::kSmallShrinkWaves));
}

bool suitsAreaPixels(const ResizeJob& job, int elementBytes)
{
    if (job.channels == 2 || overrides().genericKernels ||
        !canMoveWholePixels(job, job.channels * elementBytes))
        return false;
    if (overrides().light || overrides().staged)
        return overrides().staged == false;
    const double area = job.across.scale * job.down.scale;
    const double waves = deviceFacts().waves(1.0 * job.dst.cols * job.dst.rows);
    if (job.across.scale == 2 && job.down.scale == 2)
        return false;
    if (area <= tuning::kSmallStrongShrinkArea && waves <= tuning::kLightAreaWaves)
        return true;
    const double least = elementBytes == 4 ? tuning::kLeastFloatPixelArea : tuning::kLeastPixelArea;
    return job.channels * elementBytes <= 4 && job.across.scale >= 2 && area >= least &&
           area <= tuning::kMostPixelArea && waves >= tuning::kSmallShrinkWaves;
}

device::AreaTile planArea(const ResizeJob& job, int elementBytes, const DeviceFacts& gpu)
{
    const int pixelBytes = job.channels * elementBytes;
    const double rows = std::ceil(job.down.scale) + 1;
    const double wantedBlocks = tuning::kAreaBlocksPerProcessor * gpu.processors;
    const double pixels = 1.0 * job.dst.cols * job.dst.rows;
    const double footprint = job.across.scale * pixelBytes * rows;

    device::AreaTile tile{};
    tile.isSplit = pixels < wantedBlocks && footprint > tuning::kLargestUnsplitAreaBytes;
    tile.stagedRows = static_cast<int>(
        std::min<double>(rows, tile.isSplit ? tuning::kSplitAreaRows : tuning::kMostAreaRows));
    const int rowBytes = tuning::kAreaStagedBytes / tile.stagedRows;
    const double cols = std::min({rowBytes / (job.across.scale * pixelBytes), pixels / wantedBlocks,
                                  1.0 * device::AreaTile::kThreads / job.channels,
                                  1.0 * tuning::kMostAreaSums / job.channels / tile.stagedRows});
    tile.cols = divideUp(job.dst.cols, divideUp(job.dst.cols, std::max(static_cast<int>(cols), 1)));
    const int fitting = rowBytes / pixelBytes;
    tile.stagedCols =
        static_cast<int>(std::min<double>(std::ceil(tile.cols * job.across.scale), fitting)) + 2;
    // An odd number of chunks puts neighbouring rows in different banks.
    tile.stagingStep = device::stagingStep(tile.stagedCols * pixelBytes) | device::kStagingChunk;
    return tile;
}

HalvingPlan planHalving(const device::Image& dst, int tileWidth, int stagingStep, int threads,
                        bool aligned, const DeviceFacts& gpu)
{
    const dim3 block(device::kWarpLanes, threads / device::kWarpLanes);
    const int tilesAcross = divideUp(dst.cols, tileWidth);
    const auto stagedBytes = [&](int rows) {
        return (2 * block.y * rows + 3) * size_t{1} * stagingStep;
    };
    const double waves = gpu.waves(1.0 * tilesAcross * device::kWarpLanes * dst.rows);
    const int forced = overrides().rowsPerThread;
    int rows = forced != 0
                   ? forced
                   : nextPowerOfTwo(tuning::kHalvingRowsPerWave * waves, tuning::kMaxHalvingRows);
    const size_t preferredBytes = aligned ? tuning::kPreferredHalvingSharedBytes
                                          : tuning::kPreferredUnalignedHalvingSharedBytes;
    while (rows > 1 && stagedBytes(rows) > (forced != 0 ? kMaxSharedBytes : preferredBytes))
        rows /= 2;
    return {{gridOf(tilesAcross, divideUp(dst.rows, static_cast<int>(block.y) * rows)), block,
             stagedBytes(rows)},
            rows,
            overrides().staged.value_or(false)};
}

} // namespace cv::warpcv::detail

// SPDX-License-Identifier: Apache-2.0
// Chooses the tiles of the warps and remap.
#include "arguments/element_images.hpp"
#include "device/access/staging_layout.hpp"
#include "device/core/access_width.hpp"
#include "runtime/overrides.hpp"
#include "warping/tuning.hpp"
#include "warping/warp/warp_launch.hpp"

#include <opencv2/core/types.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace cv::warpcv::detail {
namespace {

using device::GatherJob;
using device::kStagingChunk;
using device::kWarpLanes;
using device::Positions;

std::array<Point2d, 4> cornersOf(const device::Image& image)
{
    const double right = image.cols - 1;
    const double bottom = image.rows - 1;
    return {{{0, 0}, {right, 0}, {0, bottom}, {right, bottom}}};
}

double times(const float* row, Point2d at)
{
    return row[0] * at.x + row[1] * at.y + row[2];
}

/// How far the source position moves for one output pixel across, and for one down.
struct Slopes {
    Point2d across, down;

    Slopes(const float* m, Point2d at)
    {
        const double w = times(m + 6, at);
        const Point2d position = Point2d(times(m, at), times(m + 3, at)) / w;
        across = (Point2d(m[0], m[3]) - position * m[6]) / w;
        down = (Point2d(m[1], m[4]) - position * m[7]) / w;
    }

    Size2d boxAround(Size tile) const
    {
        return {std::abs(across.x) * tile.width + std::abs(down.x) * tile.height,
                std::abs(across.y) * tile.width + std::abs(down.y) * tile.height};
    }
};

/// Whether the horizon is far enough away that float rounding moves no position by half a pixel.
bool isWellConditioned(const GatherJob& job)
{
    const float* m = job.positions.matrix;
    const auto largestSum = [&](const float* row) {
        return double{std::abs(row[0])} * job.dst.cols + double{std::abs(row[1])} * job.dst.rows +
               std::abs(row[2]);
    };
    double minW = INFINITY;
    for (const Point2d& corner : cornersOf(job.dst))
        minW = std::min(minW, std::copysign(1.0, m[8]) * times(m + 6, corner));
    const double position = std::max(largestSum(m), largestSum(m + 3)) / minW;
    return minW > 1e-30 && minW < 1e30 && position * (1 + largestSum(m + 6) / minW) < 0x1p20;
}

/// Staging rounds a constant border to the element type, whereas the direct path interpolates the
/// value as given. Returns whether the two agree.
bool borderCanBeCopied(const WarpLaunch& launch)
{
    const GatherJob& job = launch.job;
    return job.border != device::Border::Constant || launch.depth == CV_32F || launch.taps == 1 ||
           std::all_of(job.borderValue, job.borderValue + job.channels,
                       [&](float value) { return value == nearestElement(value, launch.depth); });
}

/// Returns the step, of at least `minStep` bytes, that gives the fewest bank conflicts when
/// neighbouring lanes read taps that are `slope` apart.
int stepWithFewConflicts(int minStep, Point2d slope, int pixelBytes)
{
    constexpr int kBanks = 32;
    std::array<Point, kWarpLanes> words;
    int count = 0;
    for (int lane = 0; lane < kWarpLanes; ++lane) {
        const Point word(cvFloor(lane * slope.x) * pixelBytes >> 2, cvFloor(lane * slope.y));
        if (count == 0 || word != words[count - 1])
            words[count++] = word;
    }
    int best = minStep;
    int fewest = INT_MAX;
    for (int step = minStep; step < minStep + 4 * kBanks && fewest > 0; step += kStagingChunk) {
        std::array<uint8_t, kBanks> users{};
        int conflicts = 0;
        for (int i = 0; i < count; ++i)
            conflicts += users[(words[i].x + words[i].y * (step / 4)) & (kBanks - 1)]++;
        if (conflicts < fewest) {
            fewest = conflicts;
            best = step;
        }
    }
    return best;
}

class WarpPlanner {
public:
    WarpPlanner(WarpLaunch& launch, const DeviceFacts& gpu)
        : launch_(launch), job_(launch.job),
          pixelBytes_(CV_ELEM_SIZE1(launch.depth) * job_.channels),
          fromMaps_(job_.positions.kind == Positions::Kind::Maps),
          waves_(gpu.waves(static_cast<double>(job_.dst.cols) * job_.dst.rows))
    {
    }

    bool plan()
    {
        const bool hasKernel =
            CV_ELEM_SIZE1(launch_.depth) == 2 ? job_.channels != 2 : launch_.depth != CV_32S;
        const bool specialised =
            hasKernel && !forced_.genericKernels &&
            (job_.src.alignment() | job_.dst.alignment()) % device::accessWidth(pixelBytes_) == 0;
        const bool isLarge = !forced_.light.value_or(!stagingPays());
        const bool staged = specialised &&
                            device::canStageWarp(CV_ELEM_SIZE1(launch_.depth), job_.channels) &&
                            forced_.staged.value_or(isLarge) && borderCanBeCopied(launch_) &&
                            (fromMaps_ ? planFromMaps() : planFromMatrix());
        if (!staged) {
            const int together =
                device::directGatherRows(launch_.taps, specialised ? pixelBytes_ : 0);
            const int rounds =
                pixelBytes_ > tuning::kWidestDirectWarpRounds
                    ? 1
                    : nextPowerOfTwo(tuning::kDirectWarpRowsPerWave * waves_ / together,
                                     tuning::kMaxDirectRows);
            setTile(1, forced_.rowsPerThread != 0 ? forced_.rowsPerThread : together * rounds,
                    device::kDirectGatherThreads);
        }
        job_.wordAligned = job_.dst.alignment() % 4 == 0;
        return specialised;
    }

private:
    /// A single tap gains from a copy only where neighbouring lanes read different rows.
    bool stagingPays() const
    {
        const bool hasSlowTiles =
            fromMaps_ || job_.border != device::Border::Constant ||
            (launch_.taps == 4 && job_.positions.kind == Positions::Kind::Perspective);
        if (waves_ <= tuning::wavesToStageWarp(launch_.taps, hasSlowTiles))
            return false;
        if (launch_.taps > 1)
            return true;
        return !fromMaps_ &&
               std::abs(Slopes(job_.positions.matrix, {job_.dst.cols / 2.0, job_.dst.rows / 2.0})
                            .across.y) > tuning::kSlopeToStageNearest;
    }

    Size setTile(int columns, int rows, int threads = device::kMaxGatherThreads)
    {
        const dim3 block(kWarpLanes,
                         forced_.blockHeight != 0 ? forced_.blockHeight : threads / kWarpLanes);
        const Size tile(kWarpLanes * columns, static_cast<int>(block.y) * rows);
        job_.columnsPerThread = columns;
        job_.rowsPerThread = rows;
        launch_.shape = {
            gridOf(divideUp(job_.dst.cols, tile.width), divideUp(job_.dst.rows, tile.height)),
            block, 0};
        return tile;
    }

    bool planFromMaps()
    {
        if (launch_.taps == 1 || !job_.positions.maps[0].hasShortStep() ||
            !job_.positions.maps[1].hasShortStep())
            return false;
        const Size tile = setTile(device::stagedColumns(pixelBytes_, launch_.taps, true),
                                  device::stagedMapRows(pixelBytes_, launch_.taps));
        const Size2d box(tile.width, std::max(tile.width * tuning::kTypicalMapHeightPerWidth,
                                              1.0 * tile.height));
        return std::any_of(std::begin(tuning::kMapWindowScales), std::end(tuning::kMapWindowScales),
                           [&](double scale) {
                               return reserve(box * scale, {1, tuning::kTypicalMapSlope});
                           });
    }

    /// Reserves shared memory for the largest tile's source if that is modest, or else for a
    /// typical tile's.
    bool planFromMatrix()
    {
        const bool perspective = job_.positions.kind == Positions::Kind::Perspective;
        if (perspective && !isWellConditioned(job_))
            return false;
        const Slopes middle(job_.positions.matrix, {job_.dst.cols / 2.0, job_.dst.rows / 2.0});
        const int columns = device::stagedColumns(pixelBytes_, launch_.taps, false);
        const int maxRows =
            forced_.rowsPerThread != 0
                ? forced_.rowsPerThread
                : std::max(nextPowerOfTwo(tuning::kStagedWarpPixelsPerWave * waves_ / columns,
                                          tuning::maxStagedWarpRows(pixelBytes_)),
                           tuning::kMinStagedWarpRows);
        for (int rows = maxRows; rows >= std::min(maxRows, tuning::kMinStagedWarpRows); rows /= 2) {
            const Size tile = setTile(columns, rows);
            const Size2d typical = middle.boxAround(tile);
            Size2d largest = typical;
            for (const Point2d& corner : cornersOf(job_.dst)) {
                const Size2d box =
                    perspective ? Slopes(job_.positions.matrix, corner).boxAround(tile) : typical;
                largest = {std::max(largest.width, box.width),
                           std::max(largest.height, box.height)};
            }
            for (const Size2d& box : {largest, typical}) {
                if (forced_.staged.value_or(box.area() <= tuning::kMaxStagedPixels * tile.area()) &&
                    reserve(box, middle.across))
                    return true;
            }
        }
        return false;
    }

    bool reserve(Size2d box, Point2d slope)
    {
        const double margin =
            launch_.taps + (job_.positions.kind == Positions::Kind::Perspective ? 4 : 2);
        const Size2d window = box + Size2d(margin, margin);
        if (!((window.width * pixelBytes_ + 2 * kStagingChunk) * window.height <=
              tuning::kMaxWarpSharedBytes))
            return false;
        const int minStep = device::stagingStep(static_cast<int>(window.width) * pixelBytes_);
        job_.stagingRows = static_cast<int>(window.height);
        const int step = stepWithFewConflicts(minStep, slope, pixelBytes_);
        job_.stagingStep = step * job_.stagingRows <= tuning::kMaxWarpSharedBytes ? step : minStep;
        // The last pixel may be read with the word after it.
        launch_.shape.sharedBytes =
            device::kGatherScratchBytes + job_.stagingStep * job_.stagingRows + kStagingChunk;
        return true;
    }

    WarpLaunch& launch_;
    GatherJob& job_;
    const Overrides& forced_ = overrides();
    int pixelBytes_;
    bool fromMaps_;
    double waves_; ///< How many times a thread for each pixel would fill the GPU.
};

} // namespace

bool planGather(WarpLaunch& launch, const DeviceFacts& gpu)
{
    return WarpPlanner(launch, gpu).plan();
}

} // namespace cv::warpcv::detail

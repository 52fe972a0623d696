// SPDX-License-Identifier: Apache-2.0
// The numbers here come from `warpcv_perf --shapes` on an H200.
#include "device/access_width.hpp"
#include "device/resample_args.hpp"
#include "runtime/overrides.hpp"
#include "runtime/per_device.hpp"
#include "warping/warp_kernels.hpp"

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

constexpr double kMostSharedBytes = 36 << 10;

/// Beyond this many source pixels for each output pixel, most of a copy would go unread.
constexpr double kMostStagedPixels = 5;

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

/// Whether the horizon is so far off that float rounding moves no position by half a pixel.
bool isWellConditioned(const GatherJob& job)
{
    const float* m = job.positions.matrix;
    const auto largestSum = [&](const float* row) {
        return double{std::abs(row[0])} * job.dst.cols + double{std::abs(row[1])} * job.dst.rows +
               std::abs(row[2]);
    };
    double leastW = INFINITY;
    for (const Point2d corner : cornersOf(job.dst))
        leastW = std::min(leastW, std::copysign(1.0, m[8]) * times(m + 6, corner));
    const double position = std::max(largestSum(m), largestSum(m + 3)) / leastW;
    return leastW > 1e-30 && leastW < 1e30 && position * (1 + largestSum(m + 6) / leastW) < 0x1p20;
}

/// The copy holds a constant border as elements, where the direct walk blends the value given.
bool borderCanBeCopied(const WarpLaunch& launch)
{
    const GatherJob& job = launch.job;
    return job.border != device::Border::Constant || launch.depth == CV_32F || launch.taps == 1 ||
           std::all_of(job.borderValue, job.borderValue + job.channels, [](float value) {
               return value == static_cast<float>(saturate_cast<uchar>(value));
           });
}

/// A step from `least` on at which a warp's taps, `slope` apart, meet in the fewest banks.
int stepWithFewConflicts(int least, Point2d slope, int pixelBytes)
{
    constexpr int kBanks = 32;
    std::array<Point, kWarpLanes> words;
    int count = 0;
    for (int lane = 0; lane < kWarpLanes; ++lane) {
        const Point word(cvFloor(lane * slope.x) * pixelBytes >> 2, cvFloor(lane * slope.y));
        if (count == 0 || word != words[count - 1])
            words[count++] = word;
    }
    int best = least;
    int fewest = INT_MAX;
    for (int step = least; step < least + 4 * kBanks && fewest > 0; step += kStagingChunk) {
        std::array<uint8_t, kBanks> users{};
        int meetings = 0;
        for (int i = 0; i < count; ++i)
            meetings += users[(words[i].x + words[i].y * (step / 4)) & (kBanks - 1)]++;
        if (meetings < fewest) {
            fewest = meetings;
            best = step;
        }
    }
    return best;
}

class WarpPlanner {
public:
    explicit WarpPlanner(WarpLaunch& launch)
        : launch_(launch), job_(launch.job),
          pixelBytes_(CV_ELEM_SIZE1(launch.depth) * job_.channels),
          fromMaps_(job_.positions.kind == Positions::Kind::Maps),
          waves_(static_cast<double>(job_.dst.cols) * job_.dst.rows / residentThreads())
    {
    }

    bool plan()
    {
        const bool specialised =
            (launch_.depth == CV_8U || launch_.depth == CV_32F) && job_.channels != 2 &&
            !forced_.genericKernels &&
            (job_.src.alignment() | job_.dst.alignment()) % device::accessWidth(pixelBytes_) == 0;
        // A small image waits on memory, and a copy would make it wait twice.
        const bool staged = specialised && forced_.staged.value_or(waves_ > 1) &&
                            borderCanBeCopied(launch_) &&
                            (fromMaps_ ? planFromMaps() : planFromMatrix());
        if (!staged)
            setTile(1,
                    forced_.rowsPerThread != 0 ? forced_.rowsPerThread : rowsToFill(waves_ / 2, 4));
        job_.wordAligned = job_.dst.alignment() % 4 == 0;
        return specialised;
    }

private:
    Size setTile(int columns, int rows)
    {
        const dim3 block(kWarpLanes, forced_.blockHeight != 0
                                         ? forced_.blockHeight
                                         : device::kMaxGatherThreads / kWarpLanes);
        const Size tile(kWarpLanes * columns, static_cast<int>(block.y) * rows);
        job_.columnsPerThread = columns;
        job_.rowsPerThread = rows;
        launch_.shape = {
            gridOf(divideUp(job_.dst.cols, tile.width), divideUp(job_.dst.rows, tile.height)),
            block, 0};
        return tile;
    }

    /// The maps are unknown here, so this is room for a turn or a lens at about the same scale.
    bool planFromMaps()
    {
        if (!job_.positions.maps[0].hasShortStep() || !job_.positions.maps[1].hasShortStep())
            return false;
        const Size tile = setTile(device::stagedColumns(pixelBytes_, launch_.taps, true),
                                  device::stagedMapRows(pixelBytes_, launch_.taps));
        const Size2d box(tile.width, std::max(tile.width * 0.75, 1.0 * tile.height));
        const Point2d slope(1, 0.2);
        return reserve(box * 1.5, slope) || reserve(box * 1.3, slope);
    }

    /// Makes room for the largest tile's source if that is modest, or else for a typical one's.
    bool planFromMatrix()
    {
        const bool perspective = job_.positions.kind == Positions::Kind::Perspective;
        if (perspective && !isWellConditioned(job_))
            return false;
        const Slopes middle(job_.positions.matrix, {job_.dst.cols / 2.0, job_.dst.rows / 2.0});
        const int columns = device::stagedColumns(pixelBytes_, launch_.taps, false);
        const int mostRows =
            forced_.rowsPerThread != 0
                ? forced_.rowsPerThread
                : std::max(rowsToFill(2 * waves_ / columns, pixelBytes_ > 4 ? 4 : 8), 4);
        for (int rows = mostRows; rows >= std::min(mostRows, 4); rows /= 2) {
            const Size tile = setTile(columns, rows);
            const Size2d typical = middle.boxAround(tile);
            Size2d largest = typical;
            for (const Point2d corner : cornersOf(job_.dst)) {
                const Size2d box =
                    perspective ? Slopes(job_.positions.matrix, corner).boxAround(tile) : typical;
                largest = {std::max(largest.width, box.width),
                           std::max(largest.height, box.height)};
            }
            for (const Size2d box : {largest, typical}) {
                if (forced_.staged.value_or(box.area() <= kMostStagedPixels * tile.area()) &&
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
        if (!((window.width * pixelBytes_ + 2 * kStagingChunk) * window.height <= kMostSharedBytes))
            return false;
        const int least = device::stagingStep(static_cast<int>(window.width) * pixelBytes_);
        job_.stagingRows = static_cast<int>(window.height);
        const int step = stepWithFewConflicts(least, slope, pixelBytes_);
        job_.stagingStep = step * job_.stagingRows <= kMostSharedBytes ? step : least;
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

bool planGather(WarpLaunch& launch)
{
    return WarpPlanner(launch).plan();
}

} // namespace cv::warpcv::detail

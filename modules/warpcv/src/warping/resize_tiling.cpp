// SPDX-License-Identifier: Apache-2.0
// The numbers here come from `warpcv_perf --shapes` on an H200.
#include "device/resample_args.hpp"
#include "runtime/overrides.hpp"
#include "runtime/per_device.hpp"
#include "warping/resize_kernels.hpp"

#include <algorithm>
#include <cmath>

namespace cv::warpcv::detail {
namespace {

using device::SeparableJob;

/// Below this, float rounding moves a sampling position by well under a pixel.
constexpr int kMaxStagedSide = 1 << 22;

/// More would leave too few blocks on an SM to overlap their copies with their arithmetic.
constexpr double kPreferredSharedBytes = 18 << 10;

class ResizePlanner {
public:
    ResizePlanner(SeparableJob& job, int taps, int elementBytes)
        : job_(job), taps_(taps), elementBytes_(elementBytes),
          run_(device::separableRunLength(taps, elementBytes)), width_(job.dst.cols * job.channels)
    {
    }

    SeparablePlan plan(bool canStage)
    {
        const Overrides& forced = overrides();
        block_ = forced.blockWidth != 0 ? dim3(forced.blockWidth, forced.blockHeight) : dim3(32, 4);
        const int pack = std::min(run_, 4) * elementBytes_;
        job_.packed = (job_.dst.alignment() % pack == 0) && forced.packed.value_or(packingPays());

        bool staged = canStage && std::max(job_.src.cols, job_.src.rows) < kMaxStagedSide &&
                      forced.staged.value_or(stagingPays());
        if (staged && forced.blockWidth == 0 && taps_ == 2 && elementBytes_ == 1)
            block_.y = 2;
        int rows = forced.rowsPerThread != 0 ? forced.rowsPerThread : rowsPerThread(staged);
        while (staged && forced.rowsPerThread == 0 && rows > 1 &&
               stagedBytes(rows) > kPreferredSharedBytes) {
            // With many taps, a thread's first row costs more than a smaller block does.
            if (taps_ >= 4 && rows <= 4 && block_.y == 4)
                block_.y = 2;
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

    /// At most how many source pixels lie under so many output ones.
    double span(int outputs, const device::ResizeAxis& axis) const
    {
        const double taps = taps_ != 0 ? taps_ : std::ceil(axis.scale) + 1;
        return std::ceil((std::min(outputs, axis.outputs) - 1) * axis.scale) + taps + 1;
    }

    double stagingStep() const
    {
        const double pixels = span(divideUp(tileWidth(), job_.channels) + 1, job_.across);
        const double bytes = pixels * job_.channels * elementBytes_;
        return bytes > kMaxSharedBytes ? bytes : device::stagingStep(static_cast<int>(bytes));
    }

    double stagedBytes(int rows) const
    {
        return tableBytes(rows) + stagingStep() * span(tileHeight(rows), job_.down);
    }

    /// Side by side, neighbouring threads read further apart, and beyond a word their banks clash.
    bool packingPays() const { return elementBytes_ * job_.across.scale <= 1.1; }

    /// How many times over a thread for each run would fill the GPU.
    double waves() const
    {
        return static_cast<double>(width_) * job_.dst.rows / run_ / residentThreads();
    }

    /// A copy of the whole window is wasted on rows that no tap reaches. An area reaches them all,
    /// but a small image of floats has too few of its large copies to overlap them.
    bool stagingPays() const
    {
        if (taps_ != 0)
            return job_.down.scale <= taps_;
        return elementBytes_ < 4 || waves() >= 1 || stagedBytes(1) <= kPreferredSharedBytes;
    }

    /// More rows spread a thread's set-up, until the GPU is no longer full.
    int rowsPerThread(bool staged) const
    {
        if (!staged && elementBytes_ == 4 && taps_ <= 2)
            return taps_ == 0 ? rowsToFill(2 * waves(), 4) : 1;
        if (!staged)
            return rowsToFill(4 * waves(), 4);
        // A thread's first row needs all its taps, and each later one only the new ones.
        const double toSpreadFirst = waves() > 0.5 ? 1.5 * taps_ / job_.down.scale : 0;
        return rowsToFill(std::max(waves(), toSpreadFirst), 16);
    }

    SeparableJob& job_;
    int taps_;
    int elementBytes_;
    int run_;
    int width_; ///< Of the output, in elements.
    dim3 block_;
};

} // namespace

SeparablePlan planSeparable(SeparableJob& job, int taps, int elementBytes, bool canStage)
{
    return ResizePlanner(job, taps, elementBytes).plan(canStage);
}

HalvingPlan planHalving(const device::Image& dst, int tileWidth, int stagingStep, int threads,
                        bool aligned)
{
    const dim3 block(device::kWarpLanes, threads / device::kWarpLanes);
    const int tilesAcross = divideUp(dst.cols, tileWidth);
    const auto stagedBytes = [&](int rows) {
        return (2 * block.y * rows + 3) * size_t{1} * stagingStep;
    };
    const double waves = 1.0 * tilesAcross * device::kWarpLanes * dst.rows / residentThreads();
    const int forced = overrides().rowsPerThread;
    int rows = forced != 0 ? forced : rowsToFill(4 * waves, 4);
    // Registers limit the blocks of the unaligned kernel before shared memory does.
    const size_t preferredBytes = size_t{aligned ? 16U : 32U} << 10;
    while (rows > 1 && stagedBytes(rows) > (forced != 0 ? kMaxSharedBytes : preferredBytes))
        rows /= 2;
    return {{gridOf(tilesAcross, divideUp(dst.rows, static_cast<int>(block.y) * rows)), block,
             stagedBytes(rows)},
            rows,
            overrides().staged.value_or(false)};
}

} // namespace cv::warpcv::detail

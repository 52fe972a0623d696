// SPDX-License-Identifier: Apache-2.0
// The skeleton of a separable resize with any number of taps: a horizontal, then a vertical pass.
//
// It treats a row as elements, not pixels, so one kernel serves any number of channels. Each thread
// computes the taps of a few columns, and reuses them for all its rows. The block tabulates the
// taps of its rows once and, if Staged, copies its part of the source to shared memory.
//
// An Interpolation is constructed from the job, and provides:
//   Element, BorderRule, Taps, kTaps   kTaps is 0 for an area, which has AreaTaps
//   column(x, channel), row(y)         taps, whose first and last pixels never decrease
//   Sum, across(), down()              or for an area add(), addRow() and finish()
#pragma once

#include "device/core/dependent_launch.cuh"
#include "device/sampling/resize_args.hpp"
#include "device/sampling/resize_source.cuh"
#include "warping/resize/resize_passes.cuh"

namespace cv::warpcv::device {

/// A fixed number of Channels makes a staged tap's offset a constant. 0 allows any number.
template <class Interpolation, int Channels, bool Staged>
class ResizeTile {
    using T = typename Interpolation::Element;
    using Taps = typename Interpolation::Taps;

    static constexpr int kRun = resizeRunLength(Interpolation::kTaps, sizeof(T));
    static constexpr int kPack = kRun < 4 ? kRun : 4;
    static constexpr int kTapsBytes = rowTapsBytes(Interpolation::kTaps);
    static_assert(sizeof(Taps) == kTapsBytes);

public:
    __device__ explicit ResizeTile(const ResizeJob& job)
        : job_(job), interpolation_(job), channels_(Channels != 0 ? Channels : job.channels),
          width_(job.dst.cols * channels_), height_(blockHeight() * job.rowsPerThread),
          left_(static_cast<int>(blockIdx.x) * blockWidth() * kRun),
          top_(static_cast<int>(tileY()) * height_), rows_(reinterpret_cast<Taps*>(sharedBytes()))
    {
    }

    __device__ void run() const
    {
        if (top_ >= job_.dst.rows)
            return;
        if constexpr (Staged) {
            const StagedWindow window(sourceWindow(), channels_ * sizeof(T), height_ * kTapsBytes,
                                      job_.stagingStep, StagedWindow::skewFor(job_.src));
            computeRows(StagedTaps<T>(window, channels_),
                        [&] { window.copyFrom(job_.src, typename Interpolation::BorderRule()); });
        } else {
            computeRows(DirectTaps<T, typename Interpolation::BorderRule>(job_.src, channels_),
                        [] { __syncthreads(); });
        }
    }

private:
    __device__ int lastRow() const { return min(top_ + height_, job_.dst.rows) - 1; }

    __device__ int pixelOf(int element) const
    {
        return static_cast<int>(static_cast<unsigned>(element) / static_cast<unsigned>(channels_));
    }

    __device__ Window sourceWindow() const
    {
        const int right = min(left_ + blockWidth() * kRun, width_) - 1;
        const int left = interpolation_.column(pixelOf(left_), 0).first;
        const int top = interpolation_.row(top_).first;
        return {left, top, interpolation_.column(pixelOf(right), 0).last() - left + 1,
                interpolation_.row(lastRow()).last() - top + 1};
    }

    /// The offset from the thread's first element to its i-th. Accesses coalesce, packed or not.
    __device__ static int offsetInRun(int i, bool packed)
    {
        return packed ? i / kPack * kPack * kWarpLanes + i % kPack : i * kWarpLanes;
    }

    /// `fetch` makes the source readable, and is a barrier.
    template <class Source, class Fetch>
    __device__ void computeRows(const Source& source, Fetch fetch) const
    {
        const int lane = threadX() % kWarpLanes;
        const int warpLeft = left_ + (threadX() - lane) * kRun;
        const int first = warpLeft + lane * (job_.packed ? kPack : 1);
        std::conditional_t<Interpolation::kTaps == 0, AreaPasses<Interpolation, Source, kRun>,
                           RollingPasses<Interpolation, Source, kRun, Channels != 0>>
            passes(interpolation_, source);
#pragma unroll
        for (int i = 0; i < kRun; ++i) {
            const int element = min(first + offsetInRun(i, job_.packed), width_ - 1);
            passes.setColumn(i, pixelOf(element), element - pixelOf(element) * channels_);
        }
#pragma unroll 1
        for (int y = top_ + threadInBlock(); y <= lastRow(); y += blockThreads())
            rows_[y - top_] = interpolation_.row(y);
        waitForPreviousKernel();
        fetch();
        const int firstRow = threadY() * job_.rowsPerThread;
        const int count = min(job_.rowsPerThread, job_.dst.rows - top_ - firstRow);
        if (first >= width_ || count <= 0)
            return;

        const bool whole = first + offsetInRun(kRun - 1, job_.packed) < width_;
        uint8_t* out = pinned(job_.dst.row(top_ + firstRow) + first * sizeof(T));
        passes.makeRows(rows_ + firstRow, count, [&](const Array<T, kRun>& run) {
            write(out, run, width_ - first, whole);
            out += job_.dst.step;
        });
    }

    __device__ void write(uint8_t* out, const Array<T, kRun>& run, int remaining, bool whole) const
    {
        if (!whole)
            return writeElements(out, run, remaining, job_.packed);
        if (!job_.packed)
            return writeElements(out, run, INT_MAX, false);
        const auto packs = sameBits<Array<Array<T, kPack>, kRun / kPack>>(run);
#pragma unroll
        for (int i = 0; i < kRun / kPack; ++i)
            storeAligned(out + offsetInRun(i * kPack, true) * sizeof(T), packs[i]);
    }

    __device__ static void writeElements(uint8_t* out, const Array<T, kRun>& run, int remaining,
                                         bool packed)
    {
#pragma unroll
        for (int i = 0; i < kRun; ++i) {
            if (offsetInRun(i, packed) < remaining)
                store(out + offsetInRun(i, packed) * sizeof(T), run[i]);
        }
    }

    const ResizeJob& job_;
    Interpolation interpolation_;
    int channels_;
    int width_;  ///< The output's width, in elements.
    int height_; ///< The tile's height.
    int left_, top_;
    Taps* rows_;
};

} // namespace cv::warpcv::device

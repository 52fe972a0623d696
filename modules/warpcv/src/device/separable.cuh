// SPDX-License-Identifier: Apache-2.0
// The skeleton of an axis-aligned resampling with any number of taps: across, then down.
//
// It sees a row as elements, not pixels, so one kernel serves any number of channels. Each thread
// works out the taps of a few elements of a row, and walks down with them. The block tabulates
// the taps of its rows once, and if Staged copies its part of the source to shared memory.
//
// A Filter is made from the job, and provides:
//   Element, BorderRule, Taps, kTaps   kTaps is 0 for an area, which has AreaTaps
//   column(x, channel), row(y)         taps, whose first and last pixels never decrease
//   Sum, across(), down()              or for an area add(), addRow() and finish()
#pragma once

#include "device/dependent_launch.cuh"
#include "device/separable_args.hpp"
#include "device/separable_source.cuh"
#include "device/separable_walks.cuh"

namespace cv::warpcv::device {

/// With a known number of Channels, a staged tap's address is a constant offset. 0: any number.
template <class Filter, int Channels, bool Staged>
class SeparableTile {
    using T = typename Filter::Element;
    using Taps = typename Filter::Taps;

    static constexpr int kRun = separableRunLength(Filter::kTaps, sizeof(T));
    static constexpr int kPack = kRun < 4 ? kRun : 4;
    static constexpr int kTapsBytes = rowTapsBytes(Filter::kTaps);
    static_assert(sizeof(Taps) == kTapsBytes);

public:
    __device__ explicit SeparableTile(const SeparableJob& job)
        : job_(job), filter_(job), channels_(Channels != 0 ? Channels : job.channels),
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
            walkDown(StagedTaps<T>(window, channels_),
                     [&] { window.copyFrom(job_.src, typename Filter::BorderRule()); });
        } else {
            walkDown(DirectTaps<T, typename Filter::BorderRule>(job_.src, channels_),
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
        const int left = filter_.column(pixelOf(left_), 0).first;
        const int top = filter_.row(top_).first;
        return {left, top, filter_.column(pixelOf(right), 0).last() - left + 1,
                filter_.row(lastRow()).last() - top + 1};
    }

    /// From the thread's first element to its i-th. A warp's accesses coalesce either way.
    __device__ static int offsetInRun(int i, bool packed)
    {
        return packed ? i / kPack * kPack * kWarpLanes + i % kPack : i * kWarpLanes;
    }

    /// `fetch` makes the source readable, and is a barrier.
    template <class Source, class Fetch>
    __device__ void walkDown(const Source& source, Fetch fetch) const
    {
        const int lane = threadX() % kWarpLanes;
        const int warpLeft = left_ + (threadX() - lane) * kRun;
        const int first = warpLeft + lane * (job_.packed ? kPack : 1);
        std::conditional_t<Filter::kTaps == 0, AreaWalk<Filter, Source, kRun>,
                           RollingWalk<Filter, Source, kRun, Channels != 0>>
            walk(filter_, source);
#pragma unroll
        for (int i = 0; i < kRun; ++i) {
            const int element = min(first + offsetInRun(i, job_.packed), width_ - 1);
            walk.setColumn(i, pixelOf(element), element - pixelOf(element) * channels_);
        }
#pragma unroll 1
        for (int y = top_ + threadInBlock(); y <= lastRow(); y += blockThreads())
            rows_[y - top_] = filter_.row(y);
        waitForPreviousKernel();
        fetch();
        const int firstRow = threadY() * job_.rowsPerThread;
        const int count = min(job_.rowsPerThread, job_.dst.rows - top_ - firstRow);
        if (first >= width_ || count <= 0)
            return;

        const bool whole = first + offsetInRun(kRun - 1, job_.packed) < width_;
        uint8_t* out = pinned(job_.dst.row(top_ + firstRow) + first * sizeof(T));
        walk.makeRows(rows_ + firstRow, count, [&](const Array<T, kRun>& run) {
            write(out, run, width_ - first, whole);
            out += job_.dst.step;
        });
    }

    __device__ void write(uint8_t* out, const Array<T, kRun>& run, int room, bool whole) const
    {
        if (!whole)
            return writeElements(out, run, room, job_.packed);
        if (!job_.packed)
            return writeElements(out, run, INT_MAX, false);
        const auto packs = sameBits<Array<Array<T, kPack>, kRun / kPack>>(run);
#pragma unroll
        for (int i = 0; i < kRun / kPack; ++i)
            storeWords(out + offsetInRun(i * kPack, true) * sizeof(T), packs[i]);
    }

    __device__ static void writeElements(uint8_t* out, const Array<T, kRun>& run, int room,
                                         bool packed)
    {
#pragma unroll
        for (int i = 0; i < kRun; ++i) {
            if (offsetInRun(i, packed) < room)
                store(out + offsetInRun(i, packed) * sizeof(T), run[i]);
        }
    }

    const SeparableJob& job_;
    Filter filter_;
    int channels_;
    int width_;  ///< Of the output, in elements.
    int height_; ///< Of the tile.
    int left_, top_;
    Taps* rows_;
};

} // namespace cv::warpcv::device

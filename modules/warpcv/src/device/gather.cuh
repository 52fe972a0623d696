// SPDX-License-Identifier: Apache-2.0
// The skeleton of a warp: each output pixel is sampled at a position of its own.
//
// A thread makes a run of pixels in each of a few rows. A run whose taps all lie inside a window of
// the source takes the fast path; any other goes a pixel at a time through the border rule. The
// window is the whole image, or for a matrix the tile's bounding box, copied to shared memory: a
// turned tile touches many cache lines with each load, which the L1 cache serves one at a time.
#pragma once

#include "device/dependent_launch.cuh"
#include "device/gather_source.cuh"
#include "device/interpolation.cuh"

namespace cv::warpcv::device {

/// With 0 Channels it takes any number, at any alignment. Otherwise pixels are aligned as far as
/// their size allows.
template <class T, int Channels, int Taps>
class GatherTile {
    static constexpr int kStored = Channels != 0 ? Channels : 4;
    static constexpr int kRun = gatherRunLength(sizeof(T), Channels, Taps);
    static constexpr int kBefore = tapsBefore(Taps);

    using Pixel = Array<T, kStored>;
    using Run = Array<Pixel, kRun>;

public:
    __device__ explicit GatherTile(const GatherJob& job)
        : job_(job), channels_(Channels != 0 ? Channels : job.channels), bordered_(job, channels_),
          left_(static_cast<int>(blockIdx.x) * blockWidth() * kRun),
          top_(static_cast<int>(tileY()) * blockHeight() * job.rowsPerThread),
          bottom_(min(top_ + blockHeight() * job.rowsPerThread, job.dst.rows))
    {
    }

    __device__ void run() const
    {
        if constexpr (Channels != 0) {
            if (job_.stagingRows != 0) {
                const Window window = boundingWindow();
                if (fitsStaging(window)) {
                    const StagedWindow copy(window, sizeof(Pixel), 0, job_.stagingStep);
                    waitForPreviousKernel();
                    copy.copyFrom(job_.src, [](int index, int /*length*/) { return index; });
                    return walkDown(StagedPixels<T, Channels>(window, copy));
                }
            }
        }
        waitForPreviousKernel();
        walkDown(DirectPixels<T, Channels>(job_.src, channels_));
    }

private:
    /// The part of the image around the tile's corners. No result depends on its being right.
    __device__ Window boundingWindow() const
    {
        const int right = min(left_ + blockWidth() * kRun, job_.dst.cols) - 1;
        Position least{INFINITY, INFINITY};
        Position most{-INFINITY, -INFINITY};
#pragma unroll
        for (int corner = 0; corner < 4; ++corner) {
            const Position at = positionsOfRun<1, false>(job_.positions, corner % 2 == 0 ? left_ : right,
                                                         corner < 2 ? top_ : bottom_ - 1)[0];
            least = {fminf(least.x, at.x), fminf(least.y, at.y)};
            most = {fmaxf(most.x, at.x), fmaxf(most.y, at.y)};
        }
        const auto clip = [](float position, int offset, int length) {
            return min(__float2int_rd(fmaxf(position + static_cast<float>(offset), 0.F)), length);
        };
        const int left = clip(least.x, -kBefore, job_.src.cols);
        const int top = clip(least.y, -kBefore, job_.src.rows);
        return {left, top, clip(most.x, Taps - kBefore, job_.src.cols) - left,
                clip(most.y, Taps - kBefore, job_.src.rows) - top};
    }

    __device__ bool fitsStaging(const Window& window) const
    {
        return window.cols > 0 && window.rows > 0 && window.rows <= job_.stagingRows &&
               stagingStep(window.cols * sizeof(Pixel)) <= job_.stagingStep;
    }

    /// One axis of a window, which tells where a position's first tap lies in it.
    class Axis {
    public:
        __device__ Axis(int begin, int length)
            : first_(kWholeFloatsBits + begin + kBefore),
              places_(min(max(length - Taps + 1, 0), kMostPlaces))
        {
        }

        /// Adding 2^23, rounding down, leaves the floor in the low bits. What is negative, huge or
        /// NaN comes out as a place that the window does not hold.
        __device__ uint32_t place(float position) const
        {
            return __float_as_uint(__fadd_rd(position, kWholeFloats)) - first_;
        }

        __device__ bool holds(float position) const { return place(position) < places_; }

        __device__ static float fraction(float position)
        {
            return position - (__fadd_rd(position, kWholeFloats) - kWholeFloats);
        }

    private:
        static constexpr int kMostPlaces = 1 << 22;

        uint32_t first_;
        uint32_t places_;
    };

    template <class Source>
    __device__ void walkDown(const Source& source) const
    {
        const Window window = source.window();
        // NPP's cut runs through the last nearest pixels.
        const int cut = Taps == 1 && job_.asNpp ? 1 : 0;
        const Axis across(window.left, min(window.cols, job_.src.cols - cut - window.left));
        const Axis down(window.top, min(window.rows, job_.src.rows - cut - window.top));
        const int x = left_ + threadX() * kRun;
        if (x >= job_.dst.cols)
            return;
        const bool whole = x + kRun <= job_.dst.cols;
#pragma unroll 1
        for (int y = top_ + threadY(); y < bottom_; y += blockHeight()) {
            if (!whole || !makeRun(source, across, down, x, y))
                makeEachPixel(x, y);
        }
    }

    /// False if the run needs the border rule.
    template <class Source>
    __device__ bool makeRun(const Source& source, const Axis& across, const Axis& down, int x,
                            int y) const
    {
        const auto positions = positionsOfRun<kRun, !Source::kShared>(job_.positions, x, y);
        bool inside = true;
#pragma unroll
        for (int i = 0; i < kRun; ++i)
            inside &= across.holds(positions[i].x) & down.holds(positions[i].y);
        Run run;
        if (inside) {
#pragma unroll
            for (int i = 0; i < kRun; ++i)
                run[i] = sample(source, across.place(positions[i].x), down.place(positions[i].y), positions[i]);
        } else {
#pragma unroll
            for (int i = 0; i < kRun; ++i) {
                if (!bordered_.misses(positions[i]))
                    return false;
                run[i] = bordered_.constant();
            }
        }
        if (Channels != 0 && job_.wideStores) {
            storeWords(job_.dst.row(y) + x * sizeof(Pixel), run);
        } else {
#pragma unroll
            for (int i = 0; i < kRun; ++i)
                write(x + i, y, run[i]);
        }
        return true;
    }

    template <class Source>
    __device__ Pixel sample(const Source& source, uint32_t x, uint32_t y, Position at) const
    {
        if constexpr (Taps == 1)
            return source.template read<1>(x, y)[0];
        else
            return interpolate<T, kStored, Taps>(Axis::fraction(at.x), Axis::fraction(at.y), job_.asNpp,
                                                 [&](int k) { return source.template read<Taps>(x, y + k); });
    }

    __device__ void makeEachPixel(int first, int y) const
    {
#pragma unroll 1
        for (int x = first; x < min(first + kRun, job_.dst.cols); ++x)
            write(x, y, bordered_.sample(positionsOfRun<1>(job_.positions, x, y)[0]));
    }

    __device__ void write(int x, int y, const Pixel& pixel) const
    {
        uint8_t* address = job_.dst.row(y) + x * channels_ * sizeof(T);
        if constexpr (Channels != 0) {
            storeWords(address, pixel);
        } else {
#pragma unroll
            for (int c = 0; c < kStored; ++c) {
                if (c < channels_)
                    store(address + c * sizeof(T), pixel[c]);
            }
        }
    }

    const GatherJob& job_;
    int channels_;
    BorderedSampler<T, kStored, Taps> bordered_;
    int left_, top_, bottom_;
};

} // namespace cv::warpcv::device

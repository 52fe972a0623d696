// SPDX-License-Identifier: Apache-2.0
// The kernel that both subtractors share. It moves only the modes that a pixel uses, and of those
// only the scalars and the shapes that it has to compare, which is mostly just the first.
//
// The arithmetic spells out its roundings, so that the masks are those of cv::cuda.
#pragma once

#include "bgsegm/mixture_args.hpp"
#include "device/core/depths.cuh"
#include "device/core/registers.cuh"
#include "runtime/device_facts.hpp"
#include "runtime/launch_pixels.cuh"
#include "runtime/visit_sizes.hpp"

namespace cv::warpcv::device {

template <int Channels>
using Colour = Array<float, Channels>;

/// The dot product of the compared channels, which come first in both arrays.
template <int Channels, class First, class Second>
__device__ __forceinline__ float dotOf(const First& a, const Second& b)
{
    if constexpr (Channels == 1)
        return __fmul_rn(a[0], b[0]);
    else if constexpr (Channels == 2)
        return fmaf(a[0], b[0], __fmul_rn(a[1], b[1]));
    else
        return fmaf(a[2], b[2], dotOf<2>(a, b));
}

/// One pixel's modes, strongest first. From finishFetching() to flushScalars(), the scalars are in
/// shared memory, where a loop can index them.
template <int Scalars, int ShapeFloats>
class Mixture {
public:
    using Shape = Array<float, ShapeFloats>;
    static constexpr int kScalars = Scalars;

    __device__ Mixture(const Mixtures& all, unsigned pixel)
        : all_(all), pixel_(pixel),
          scalars_(pinned(all.data + all.offsetOf({}, 0) + pixel * sizeof(float))),
          shapes_(pinned(all.data + all.offsetOf({}, 0) + pixel * sizeof(Piece)))
    {
    }

    __device__ int count() const { return count_; }
    __device__ int capacity() const { return all_.modes; }
    __device__ void setCount(int count) { count_ = count; }

    __device__ static float& scalar(int mode, int index)
    {
        return sharedArray<float>()[(mode * Scalars + index) * kMixtureThreads + threadX()];
    }

    __device__ static float& weight(int mode) { return scalar(mode, 0); }

    __device__ Shape shape(int mode) const
    {
        Array<Piece, ShapeFloats / kPiece> pieces;
#pragma unroll
        for (int i = 0; i < ShapeFloats / kPiece; ++i)
            pieces[i] = load<Piece>(shapes_ + toPlane(mode, Scalars + i * kPiece));
        return sameBits<Shape>(pieces);
    }

    __device__ void setShape(int mode, const Shape& shape) const
    {
        const auto pieces = sameBits<Array<Piece, ShapeFloats / kPiece>>(shape);
#pragma unroll
        for (int i = 0; i < ShapeFloats / kPiece; ++i)
            store(shapes_ + toPlane(mode, Scalars + i * kPiece), pieces[i]);
    }

    /// Copies a mode over the next weaker one.
    __device__ void demote(int mode) const
    {
        setShape(mode + 1, shape(mode));
#pragma unroll
        for (int i = 0; i < Scalars; ++i)
            scalar(mode + 1, i) = scalar(mode, i);
    }

    __device__ void startFetching()
    {
        // Every pixel has a first mode, so this need not wait for the count.
        startCopying(0);
        storedCount_ = loadAt<uint8_t>(all_.data + all_.offsetOfModeCounts(), pixel_);
    }

    __device__ void finishFetching(bool forgets)
    {
        count_ = forgets ? 0 : min(storedCount_, all_.modes);
#pragma unroll 1
        for (int mode = 1; mode < count_; ++mode)
            startCopying(mode);
        finishCopiesToShared();
    }

    __device__ void prefetchFirstMode() const
    {
#pragma unroll
        for (int i = 0; i < Scalars; ++i)
            prefetch(scalars_ + toPlane(0, i));
#pragma unroll
        for (int i = 0; i < ShapeFloats; i += kPiece)
            prefetch(shapes_ + toPlane(0, Scalars + i));
    }

    __device__ void flushScalars() const
    {
#pragma unroll 1
        for (int mode = 0; mode < count_; ++mode) {
#pragma unroll
            for (int i = 0; i < Scalars; ++i)
                store(scalars_ + toPlane(mode, i), scalar(mode, i));
        }
    }

    __device__ void flushCount() const
    {
        if (count_ != storedCount_)
            storeAt(all_.data + all_.offsetOfModeCounts(), pixel_, static_cast<uint8_t>(count_));
    }

private:
    static constexpr int kPiece = ModeLayout{Scalars, ShapeFloats}.piece();
    using Piece = Pack<float, kPiece>;

    __device__ size_t toPlane(int mode, int index) const
    {
        return all_.offsetOf({Scalars, ShapeFloats}, mode, index) - all_.offsetOf({}, 0);
    }

    __device__ void startCopying(int mode) const
    {
#pragma unroll
        for (int i = 0; i < Scalars; ++i)
            startCopyToShared<float>(reinterpret_cast<uint8_t*>(&scalar(mode, i)),
                                     scalars_ + toPlane(mode, i));
    }

    const Mixtures& all_;
    unsigned pixel_;
    // Adding toPlane() to one of these gives the pixel's address in a plane of that kind.
    uint8_t* scalars_;
    uint8_t* shapes_;
    int count_ = 0;
    int storedCount_ = 0;
};

struct LearningRate {
    float value;
    float frames; ///< The automatic rate is 1 / frames. It is 0 if the caller gave a rate.
};

/// The number of frames that a warp's pixels have seen.
class FrameCount {
public:
    __device__ FrameCount(const MixtureFrame& frame, unsigned pixel)
        : word_(frame.mixtures.frameCounts() + pixel / kWarpLanes * sizeof(int)),
          earlier_(load<int>(word_))
    {
    }

    /// Counts this frame, and returns the new count. The whole warp must call it.
    __device__ int advance(bool restarts) const
    {
        constexpr int kMostFrames = 1 << 29;
        const int frames = restarts ? 1 : min(earlier_ + 1, kMostFrames);
        __syncwarp();
        if (threadX() % kWarpLanes == 0)
            store(word_, frames);
        return frames;
    }

private:
    uint8_t* word_;
    int earlier_;
};

/// The automatic rate is one over `pace` times the number of frames, down to one over the history.
__device__ __forceinline__ LearningRate rateFor(const MixtureFrame& frame, int frames, int pace)
{
    if (frame.rate >= 0 && frames > 1)
        return {frame.rate, 0};
    const auto averaged = static_cast<float>(min(pace * frames, frame.history));
    return {__frcp_rn(averaged), averaged};
}

template <int Channels>
__device__ __forceinline__ Colour<Channels> colourAt(const Elements& image, unsigned x, unsigned y)
{
    return visitDepths<uint8_t, uint16_t, float>(image.depth, [&](auto element) {
        Colour<Channels> colour;
#pragma unroll
        for (int c = 0; c < Channels; ++c)
            colour[c] =
                toNumber<float>(loadAt<decltype(element)>(image.row(y), size_t{x} * Channels + c));
        return colour;
    });
}

template <class Rules>
struct MixtureJob : MixtureFrame {
    Rules rules;
    int lookAhead; ///< A thread prefetches the model this many pixels after its own.
};

/// A Method is made for one pixel. Its learn() and classify() return that pixel of the mask, and
/// take the first mode's shape, which has been loaded early.
template <class Method>
__global__ void __launch_bounds__(kMixtureThreads)
    mixtureKernel(const __grid_constant__ MixtureJob<typename Method::Rules> job)
{
    const unsigned pixel =
        inTurn(blockIdx.x, gridDim.x, job.goesBackwards) * kMixtureThreads + threadIdx.x;
    const auto cols = static_cast<unsigned>(job.cols);
    const unsigned x = pixel % cols;
    const bool isInside = pixel / cols < static_cast<unsigned>(job.rows);
    const unsigned y = isInside ? pixel / cols : 0;
    waitForPreviousKernel();

    // The loads that depend on no other come first, so that their latencies overlap.
    const FrameCount frames(job, pixel);
    typename Method::Modes modes(job.mixtures, pixel);
    const auto first = modes.shape(0);
    modes.startFetching();
    if (const unsigned later = pixel + job.lookAhead; later < job.mixtures.pixels)
        typename Method::Modes(job.mixtures, later).prefetchFirstMode();
    const auto colour = colourAt<Method::kChannels>(job.image, x, y);
    const bool isKnown = job.known.data != nullptr && loadAt<uint8_t>(job.known.row(y), x) != 0;
    modes.finishFetching(job.restarts);
    const LearningRate rate = rateFor(job, frames.advance(job.restarts), Method::kPace);
    if (!isInside)
        return;

    uint8_t verdict = UINT8_MAX;
    const Method method{job.rules, job.backgroundRatio, modes, colour};
    if (!isKnown && rate.value > 0) {
        verdict = method.learn(first, rate);
        modes.flushScalars();
    } else if (!isKnown) {
        verdict = method.classify(first);
    }
    modes.flushCount();
    storeAt(job.mask.row(y), x, verdict);
}

} // namespace cv::warpcv::device

namespace cv::warpcv::detail {

template <template <int> class Method, class Rules>
cudaError_t launchMethod(const device::MixtureFrame& frame, const Rules& rules, int channels,
                         cudaStream_t stream)
{
    using device::kMixtureThreads;
    const int lookAhead = deviceFacts().residentThreads() / (frame.goesBackwards ? -2 : 2);
    return visitConstant<1, 2, 3, 4>(channels, [&](auto count) {
        using Chosen = Method<decltype(count)::value>;
        const size_t shared =
            sizeof(float) * kMixtureThreads * Chosen::Modes::kScalars * frame.mixtures.modes;
        return launch<device::mixtureKernel<Chosen>>(
            {dim3(frame.mixtures.pixels / kMixtureThreads), dim3(kMixtureThreads), shared}, stream,
            device::MixtureJob<Rules>{frame, rules, lookAhead});
    });
}

} // namespace cv::warpcv::detail

// SPDX-License-Identifier: Apache-2.0
// The stages that start a fused kernel by computing each pixel from an image in memory: a resize,
// a warp, a conversion from YUV 4:2:0, or a border around an image or around one of those.
#pragma once

#include "device/fusion/chain.cuh"
#include "device/pointwise/subsampled_yuv.cuh"
#include "device/sampling/direct_sampler.cuh"
#include "device/sampling/nearest_interpolation.cuh"
#include "device/sampling/resize_source.cuh"

namespace cv::warpcv::device {

template <int Bytes>
using RawPixel = Array<uint8_t, Bytes>;

template <class Interpolation>
struct ResizeSampler {
    ResizeJob job;

    template <int Bytes>
    __device__ __forceinline__ RawPixel<Bytes> pixelAt(int x, int y) const
    {
        using T = typename Interpolation::Element;
        constexpr int kTaps = Interpolation::kTaps;
        constexpr int kChannels = Bytes / sizeof(T);
        const Interpolation interpolation(job);
        const DirectTaps<T, typename Interpolation::BorderRule> source(job.src, kChannels);
        const auto row = interpolation.row(y);
        Array<T, kChannels> pixel;
#pragma unroll
        for (int c = 0; c < kChannels; ++c) {
            const auto column = interpolation.column(x, c);
            typename Interpolation::Sum sums[kTaps];
#pragma unroll
            for (int down = 0; down < kTaps; ++down) {
                T elements[kTaps];
#pragma unroll
                for (int k = 0; k < kTaps; ++k)
                    elements[k] = source.read(source.row(row.first + down),
                                              source.locate(column.first, c), k);
                sums[down] = interpolation.across(elements, column);
            }
            pixel[c] = interpolation.down(sums, row, column);
        }
        return sameBits<RawPixel<Bytes>>(pixel);
    }
};

template <class T, int Channels, int Taps>
struct GatherSampler {
    GatherJob job;

    template <int Bytes>
    __device__ __forceinline__ RawPixel<Bytes> pixelAt(int x, int y) const
    {
        return sameBits<RawPixel<Bytes>>(
            DirectSampler<T, Channels, Taps>(job).sample(positionAt(job.positions, x, y)));
    }
};

/// Converts YUV 4:2:0, whose chroma samples are `chromaStride` bytes apart.
struct Yuv420Sampler {
    Plane luma;
    PairedPlane u, v;
    int chromaStride;
    bool rgb;

    template <int Bytes>
    __device__ __forceinline__ RawPixel<Bytes> pixelAt(int x, int y) const
    {
        const auto chroma = [&](const PairedPlane& plane) {
            return load<uint8_t>(plane.row(y / 2) + x / 2 * chromaStride);
        };
        return sameBits<RawPixel<Bytes>>(
            decodePair<Bytes>({load<uint8_t>(luma.row(y) + x), 0}, chroma(u), chroma(v), rgb));
    }
};

/// Reads an image as it is. Its pixels are aligned to Unit bytes.
template <int Unit>
struct ImageSampler {
    Plane image;

    template <int Bytes>
    __device__ __forceinline__ RawPixel<Bytes> pixelAt(int x, int y) const
    {
        return loadAligned<RawPixel<Bytes>, Unit>(image.row(y) + x * Bytes);
    }
};

template <class Sampler>
struct SamplerStage {
    Sampler sampler;
};

/// `sampler` serves unless the kernel computes the inner image too.
template <int Unit>
struct BorderStage {
    ImageSampler<Unit> sampler;
    int cols, rows; ///< Of the inner image.
    int left, top;
    Border border;
    BytePattern constant;
};

template <int Length, class Out, class PixelAt>
__device__ __forceinline__ void sampleRun(const RunPlace<Length>& at, Out& out, PixelAt pixelAt)
{
    Array<RawPixel<sizeof(Out) / Length>, Length> pixels;
#pragma unroll
    for (int i = 0; i < Length; ++i)
        pixels[i] = pixelAt(min(at.x + i, at.frame.cols - 1));
    out = sameBits<Out>(pixels);
}

template <class Sampler, int Length, class Out>
__device__ __forceinline__ void runStage(const SamplerStage<Sampler>& stage,
                                         const RunPlace<Length>& at, Out& out)
{
    sampleRun(at, out,
              [&](int x) { return stage.sampler.template pixelAt<sizeof(Out) / Length>(x, at.y); });
}

template <int Unit, int Length, class Inner, class Out>
__device__ __forceinline__ void runStage(const BorderStage<Unit>& stage, const RunPlace<Length>& at,
                                         const Inner& inner, Out& out)
{
    constexpr int kBytes = sizeof(Out) / Length;
    const int row = borderIndex(stage.border, at.y - stage.top, stage.rows);
    if (row < 0)
        return sampleRun(at, out, [&](int) { return sameBits<RawPixel<kBytes>>(stage.constant); });
    sampleRun(at, out, [&](int x) {
        // Sampling in any case lets all the run's loads be in flight together.
        const int column = borderIndex(stage.border, x - stage.left, stage.cols);
        const auto pixel = inner.sampler.template pixelAt<kBytes>(max(column, 0), row);
        return column < 0 ? sameBits<RawPixel<kBytes>>(stage.constant) : pixel;
    });
}

template <int Unit, int Length, class Out>
__device__ __forceinline__ void runStage(const BorderStage<Unit>& stage, const RunPlace<Length>& at,
                                         Out& out)
{
    runStage(stage, at, stage, out);
}

} // namespace cv::warpcv::device

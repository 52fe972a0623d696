// SPDX-License-Identifier: Apache-2.0
// A supersampled affine warp: each output pixel is the mean of a square grid of samples.
#pragma once

#include "device/access/unaligned_load.cuh"
#include "device/core/depths.cuh"
#include "inference/blob/kernels/affine_args.hpp"
#include "inference/blob/kernels/region_warp.cuh"

namespace cv::warpcv::device {

/// Computes one source coordinate. It works relative to `base`, the pixel under the tile's corner,
/// so that floats are precise enough.
struct alignas(16) AffineAxis {
    static constexpr int kFar = 1 << 29;

    int base;
    float atCorner, perColumn, perRow;

    __device__ static AffineAxis of(const double* row, TileCorner corner, bool nearest)
    {
        const double at = row[0] * corner.x + row[1] * corner.y + row[2] + (nearest ? 0.5 : 0);
        const double base = floor(fmin(fmax(at, -1.0 * kFar), 2.0 * kFar));
        return {static_cast<int>(base), static_cast<float>(at - base), static_cast<float>(row[0]),
                static_cast<float>(row[1])};
    }

    __device__ Split at(float column, float row) const
    {
        constexpr auto kMaxOffset = static_cast<float>(kFar);
        const float offset = fmaf(perColumn, column, fmaf(perRow, row, atCorner));
        const Split near = split(fminf(fmaxf(offset, -kMaxOffset), kMaxOffset));
        return {base + near.whole, near.fraction};
    }
};

class AffineSampler {
public:
    __device__ AffineSampler(const AffineJob& job, const AffineAxis (&axes)[2])
        : job_(job), across_(axes[0]), down_(axes[1]), side_(job.supersampling[blockIdx.z]),
          spacing_(1.F / static_cast<float>(side_))
    {
        const AffineImage& image = job.images[blockIdx.z];
        source_.data = image.data;
        source_.step = image.step;
        source_.chroma = image.chroma;
        source_.cols = image.cols;
        source_.rows = image.rows;
    }

    /// Returns this thread's pixel in the given row of the tile.
    __device__ Resized operator()(int row) const
    {
        Resized mean{{}, true};
#pragma unroll 1
        for (int j = 0; j < side_; ++j) {
            const float y = placeOf(row, j);
#pragma unroll 1
            for (int i = 0; i < side_; ++i) {
                const float x = placeOf(threadX(), i);
                const Resized one = sample(across_.at(x, y), down_.at(x, y));
                mean.padding = mean.padding && one.padding;
#pragma unroll
                for (int c = 0; c < kMaxChannels; ++c)
                    mean.pixel.channel[c] += one.pixel.channel[c];
            }
        }
#pragma unroll
        for (float& value : mean.pixel.channel) {
            value *= spacing_ * spacing_;
            if (job_.highest != 0)
                value = rintf(fminf(fmaxf(value, 0.F), job_.highest));
        }
        return mean;
    }

private:
    /// The output coordinate of sample `index` of a pixel.
    __device__ float placeOf(int pixel, int index) const
    {
        return fmaf(static_cast<float>(index) + 0.5F, spacing_, static_cast<float>(pixel) - 0.5F);
    }

    __device__ Resized sample(Split x, Split y) const
    {
        // The aligned words around a pair of pixels can cover one pixel before it and two after.
        if (job_.readsByWords && x.whole >= 1 && x.whole < source_.cols - 3 && y.whole >= 0 &&
            y.whole < source_.rows - 1)
            return {sampleWords(x, y), false};
        Resized one = WarpSampler(job_.resample, source_, job_.outside)(x, y);
        if (one.padding)
            one.pixel = sameBits<Pixel<kMaxChannels>>(job_.outside.value);
        return one;
    }

    /// Computes the same sum as WarpSampler with half as many loads, and no border handling.
    __device__ Pixel<kMaxChannels> sampleWords(Split x, Split y) const
    {
        using Pair = Array<uint32_t, 2>;
        const uint8_t* first = source_.data + y.whole * source_.step + size_t{3} * x.whole;
        const Pair rows[] = {loadUnaligned<Pair>(first), loadUnaligned<Pair>(first + source_.step)};
        const FixedTaps<float, 2> across = twoTaps(x, 0, false);
        const FixedTaps<float, 2> down = twoTaps(y, 0, false);
        Pixel<kMaxChannels> total{};
#pragma unroll
        for (int tap = 0; tap < 4; ++tap) {
            const float weight = __fmul_rn(down.weights[tap / 2], across.weights[tap % 2]);
#pragma unroll
            for (int c = 0; c < 3; ++c)
                total.channel[c] =
                    multiplyThenAdd(numberAt<float, uint8_t>(rows[tap / 2], tap % 2 * 3 + c),
                                    weight, total.channel[c]);
        }
        return total;
    }

    const AffineJob& job_;
    PlanarSource source_{};
    AffineAxis across_, down_;
    int side_;
    float spacing_;
};

} // namespace cv::warpcv::device

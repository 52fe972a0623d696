// SPDX-License-Identifier: Apache-2.0
// Interpolates a pixel from the Taps x Taps pixels around a position, with cv::cuda's arithmetic.
#pragma once

#include "device/core/array.cuh"
#include "device/core/borders.cuh"
#include "device/core/registers.cuh"
#include "device/sampling/positions.cuh"
#include "device/sampling/weighted_sum.cuh"

namespace cv::warpcv::device {

/// How many of the taps come before the pixel that a position is in.
__device__ constexpr int tapsBefore(int taps)
{
    return (taps - 1) / 2;
}

/// Takes each byte out of its word with one instruction, where the compiler would use two.
template <class T, int Channels, int Taps>
__device__ __forceinline__ auto widened(const Array<Array<T, Channels>, Taps>& row)
{
    if constexpr (sizeof(T) == 1 && Channels * Taps > 3) {
        Array<uint32_t, (Channels * Taps + 3) / 4> words{};
        memcpy(&words, &row, sizeof row);
        Array<Array<uint32_t, Channels>, Taps> elements;
#pragma unroll
        for (int i = 0; i < Channels * Taps; ++i)
            elements[i / Channels][i % Channels] = permuteBytes(words[i / 4], 0, 0x4440 + i % 4);
        return elements;
    } else {
        return row;
    }
}

template <class T, int Channels, int Taps, class ReadRow>
__device__ __forceinline__ Array<T, Channels> blend(float fractionX, float fractionY, bool lagrange,
                                                    ReadRow readRow)
{
    using Row = decltype(readRow(0));
    using Stored = typename Row::Element::Element;
    using Weighted = WeightedSum<Stored>;
    float sums[Channels] = {};
    if constexpr (Taps == 2) {
        const auto upper = widened(readRow(0));
        const auto lower = widened(readRow(1));
        const float left = 1.F - fractionX;
        const float up = fmaf(fractionY, -Weighted::kWeightScale, Weighted::kWeightScale);
        const float down = fractionY * Weighted::kWeightScale;
#pragma unroll
        for (int c = 0; c < Channels; ++c) {
            sums[c] = Weighted::term(upper[0][c], left * up);
            sums[c] = Weighted::add(sums[c], upper[1][c], fractionX * up);
            sums[c] = Weighted::add(sums[c], lower[0][c], left * down);
            sums[c] = Weighted::add(sums[c], lower[1][c], fractionX * down);
        }
    } else {
        float across[4];
        float down[4];
        cubicWeights(fractionX, across);
        cubicWeights(fractionY, down);
        if (lagrange) {
            makeLagrange(fractionX, across);
            makeLagrange(fractionY, down);
        }
#pragma unroll
        for (int y = 0; y < 4; ++y) {
            const auto row = widened(readRow(y));
#pragma unroll
            for (int c = 0; c < Channels; ++c) {
                float sum = Weighted::term(row[0][c], across[0] * Weighted::kWeightScale);
#pragma unroll
                for (int x = 1; x < 4; ++x)
                    sum = Weighted::add(sum, row[x][c], across[x] * Weighted::kWeightScale);
                sums[c] = fmaf(sum, down[y], sums[c]);
            }
        }
    }
    Array<T, Channels> pixel;
#pragma unroll
    for (int c = 0; c < Channels; ++c) {
        if constexpr (std::is_same_v<T, Stored>)
            pixel[c] = Weighted::template round<Taps == 4>(sums[c]);
        else
            pixel[c] = roundTo<T>(sums[c]);
    }
    return pixel;
}

/// `readRow(k)` returns the k-th row of taps. Their elements are Ts, or Ts converted to float.
template <class T, int Channels, int Taps, class ReadRow>
__device__ __forceinline__ Array<T, Channels> interpolate(float fractionX, float fractionY,
                                                          bool lagrange, ReadRow readRow)
{
    if constexpr (Taps == 1)
        return readRow(0)[0];
    else
        return blend<T, Channels, Taps>(fractionX, fractionY, lagrange, readRow);
}

/// The sampler that works at any position, by applying the border rule to each tap. If Aligned, the
/// image has exactly Channels channels, and its pixels are aligned as far as their size allows.
template <class T, int Channels, int Taps, bool Aligned = true>
class BorderedSampler {
public:
    using Pixel = Array<T, Channels>;

    __device__ BorderedSampler(const GatherJob& job, int channels) : job_(job), channels_(channels)
    {
    }

    /// Whether the result is just the border constant. NaN counts as outside the image.
    __device__ bool misses(Position at) const
    {
        const Position last{static_cast<float>(job_.src.cols - 1),
                            static_cast<float>(job_.src.rows - 1)};
        if (job_.asNpp) {
            // The host has added half a pixel, to round a nearest position.
            constexpr float kAdded = Taps == 1 ? 0.5F : 0.F;
            return !(at.x >= kAdded - 0.5F && at.x <= last.x + kAdded && at.y >= kAdded - 0.5F &&
                     at.y <= last.y + kAdded);
        }
        constexpr float kRadius = Taps == 4 ? 2.F : 1.F;
        return job_.border == Border::Constant && !(at.x > -kRadius && at.x < last.x + kRadius &&
                                                    at.y > -kRadius && at.y < last.y + kRadius);
    }

    __device__ Pixel constant() const
    {
        Pixel pixel;
#pragma unroll
        for (int c = 0; c < Channels; ++c)
            pixel[c] = roundTo<T>(job_.borderValue[c]);
        return pixel;
    }

    /// The taps of a position. An index is -1 in a constant border.
    struct Place {
        int columns[Taps], rows[Taps];
        Position fraction;
        bool misses;
    };

    __device__ Place locate(Position at) const
    {
        Place place{};
        place.misses = misses(at);
        at = {limited(at.x), limited(at.y)};
        place.fraction = {at.x - floorf(at.x), at.y - floorf(at.y)};
        const auto first = [](float position) {
            return Taps == 1 ? __float2int_rz(position)
                             : __float2int_rd(position) - tapsBefore(Taps);
        };
        const auto applyRule = [&](auto rule) {
#pragma unroll
            for (int k = 0; k < Taps; ++k) {
                place.columns[k] = rule(first(at.x) + k, job_.src.cols);
                place.rows[k] = rule(first(at.y) + k, job_.src.rows);
            }
        };
        // The two common rules need no branches.
        if (job_.border == Border::Constant)
            applyRule([](int index, int length) { return within(index, length) ? index : -1; });
        else if (job_.border == Border::Replicate)
            applyRule(Replicate());
        else
            applyRule(
                [&](int index, int length) { return borderIndex(job_.border, index, length); });
        return place;
    }

    /// It has no branches, so the loads of several samples can be in flight together.
    __device__ Pixel sample(const Place& place) const
    {
        Pixel pixel;
        if constexpr (Taps == 1)
            pixel = read(place.rows[0], place.columns[0]);
        else
            pixel = interpolate<T, Channels, Taps>(
                place.fraction.x, place.fraction.y, job_.asNpp,
                [&](int k) { return readRow(place.rows[k], place.columns); });
        const Pixel outside = constant();
#pragma unroll
        for (int c = 0; c < Channels; ++c)
            pixel[c] = place.misses ? outside[c] : pixel[c];
        return pixel;
    }

    /// Like sample(), but quicker, if there is no constant border and nothing is cut off.
    __device__ Pixel sampleExtended(const Place& place) const
    {
        static_assert(Aligned);
        return interpolate<T, Channels, Taps>(
            place.fraction.x, place.fraction.y, false, [&](int k) {
                const uint8_t* row = job_.src.row(place.rows[k]);
                Array<Pixel, Taps> pixels;
#pragma unroll
                for (int i = 0; i < Taps; ++i)
                    pixels[i] = loadAligned<Pixel>(row + static_cast<uint32_t>(place.columns[i]) *
                                                             sizeof(Pixel));
                return pixels;
            });
    }

private:
    /// Clamps a position so that it fits in an int. NaN becomes the lower limit.
    __device__ float limited(float value) const
    {
        return fminf(fmaxf(value, job_.asNpp ? 0.F : -0x1p30F), 0x1p30F);
    }

    __device__ Pixel read(int y, int x) const
    {
        Pixel pixel{};
        if constexpr (Aligned) {
            if ((x | y) >= 0)
                pixel =
                    loadAligned<Pixel>(job_.src.row(y) + static_cast<uint32_t>(x) * sizeof(Pixel));
        } else {
#pragma unroll
            for (int c = 0; c < Channels; ++c) {
                if (c < channels_ && (x | y) >= 0)
                    pixel[c] = load<T>(job_.src.row(y) + (x * channels_ + c) * sizeof(T));
            }
        }
        return pixel;
    }

    /// The constant is blended in as it is, not rounded to an element first.
    __device__ auto readRow(int y, const int (&columns)[Taps]) const
    {
        Array<Array<float, Channels>, Taps> values;
#pragma unroll
        for (int k = 0; k < Taps; ++k) {
            const Pixel pixel = read(y, columns[k]);
#pragma unroll
            for (int c = 0; c < Channels; ++c)
                values[k][c] =
                    (columns[k] | y) < 0 ? job_.borderValue[c] : static_cast<float>(pixel[c]);
        }
        return values;
    }

    const GatherJob& job_;
    int channels_;
};

} // namespace cv::warpcv::device

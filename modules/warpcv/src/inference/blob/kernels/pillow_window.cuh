// SPDX-License-Identifier: Apache-2.0
// The taps of Pillow's bilinear and bicubic interpolation, rounded exactly where Pillow rounds.
//
// Pillow computes its weights in double, which is slow on most GPUs. Each weight is a ratio of
// integers, though, and Pillow's doubles are very near it. So the fixed-point weights of 8-bit
// images are computed in integers, and again in double only if they are almost halfway between two
// values, which is rare.
#pragma once

#include "device/core/rounding.cuh"
#include "inference/blob/kernels/resample_args.hpp"

#include <cuda_runtime.h>

namespace cv::warpcv::device {

/// 8-bit images use fixed-point weights, and are rounded to 8 bits after each pass.
constexpr int kPillowBits = 22;
constexpr int kPillowHalf = 1 << (kPillowBits - 1);

/// Converts a fixed-point sum to a byte. The sum must have started at kPillowHalf, which rounds it.
__device__ __forceinline__ int pillowByte(int sum)
{
    return max(min(sum >> kPillowBits, 255), 0);
}

struct PillowAxis {
    int length, outputs;
    bool cubic;
    bool bytes; ///< Whether the weights are in fixed point.

    /// Longer sides would overflow WeightsInIntegers.
    __device__ bool suitsIntegers() const { return bytes && max(length, outputs) <= 15000; }
};

/// The source pixels [first, end) of one output pixel, all inside the image.
struct PixelSpan {
    int first, end;
};

/// One output pixel's weights, by Pillow's own arithmetic.
class WeightsInDoubles {
public:
    __device__ PixelSpan set(const PillowAxis& axis, int output)
    {
        const double scale = static_cast<double>(axis.length) / axis.outputs;
        const double width = fmax(scale, 1.0);
        const double radius = axis.cubic ? 2 * width : width;
        centre_ = __dmul_rn(output + 0.5, scale);
        inverseWidth_ = 1 / width;
        const PixelSpan span{max(__double2int_rd(centre_ - radius + 0.5), 0),
                             min(__double2int_rd(centre_ + radius + 0.5), axis.length)};
        double total = 0;
#pragma unroll 4
        for (int i = span.first; i < span.end; ++i)
            total += shape(i, axis.cubic);
        total_ = total;
        return span;
    }

    /// Returns the bits of an int or of a float, as the axis asks.
    __device__ uint32_t weight(const PillowAxis& axis, int index) const
    {
        const double share = shape(index, axis.cubic) / total_;
        if (!axis.bytes)
            return __float_as_uint(__double2float_rn(share));
        const double scaled = share * (1 << kPillowBits);
        return static_cast<int>(scaled + copysign(0.5, scaled));
    }

private:
    __device__ double shape(int index, bool cubic) const
    {
        const double d = fabs(__dmul_rn(index - centre_ + 0.5, inverseWidth_));
        if (!cubic)
            return fmax(1 - d, 0.0);
        const auto horner = [d](double value, double addend) {
            return __dadd_rn(__dmul_rn(value, d), addend);
        };
        if (d < 1)
            return horner(__dmul_rn(horner(1.5, -2.5), d), 1);
        return d < 2 ? horner(horner(d - 5, 8), -4) * -0.5 : 0;
    }

    double centre_, inverseWidth_, total_;
};

/// The same fixed-point weights. Distances are in units of half a source pixel divided by the
/// number of outputs, which makes them whole. The span may differ by a tap of weight 0.
class WeightsInIntegers {
public:
    __device__ PixelSpan set(const PillowAxis& axis, int output)
    {
        const int pixel = 2 * axis.outputs;
        const int radius = (axis.cubic ? 2 : 1) * widthOf(axis);
        output_ = output;
        centre_ = (2 * output + 1) * axis.length - axis.outputs;
        const auto pixelAfter = [=](int position) {
            return static_cast<int>(static_cast<unsigned>(max(position + pixel, 0)) / pixel);
        };
        const PixelSpan span{pixelAfter(centre_ - radius),
                             min(pixelAfter(centre_ + radius), axis.length)};
        int64_t total = 0;
#pragma unroll 4
        for (int i = span.first; i < span.end; ++i)
            total += shape(axis, i);
        total_ = total;
        reciprocal_ = quickReciprocal(toFloat(total));
        // The first term bounds the error of the floats in weight(). The second bounds that of
        // Pillow's doubles, which comes from rounding the window's centre.
        const auto shorter = static_cast<float>(min(axis.length, axis.outputs));
        doubt_ = 0x1p-18F +
                 0x1p-25F * shorter * shorter * quickReciprocal(static_cast<float>(axis.length));
        return span;
    }

    /// Returns false if only doubles can tell how Pillow rounds this weight.
    __device__ bool findWeight(const PillowAxis& axis, int index, uint32_t& weight) const
    {
        // An estimate in float is off by a few units. Its remainder is exact, although the two
        // products wrap round.
        const int64_t value = shape(axis, index);
        const int estimate = __float2int_rn(toFloat(value) * (reciprocal_ * (1 << kPillowBits)));
        const uint64_t remainder = (static_cast<uint64_t>(value) << kPillowBits) -
                                   static_cast<uint64_t>(estimate) * static_cast<uint64_t>(total_);
        const float excess = __fmul_rn(toFloat(static_cast<int64_t>(remainder)), reciprocal_);
        const float rounded = __fadd_rn(excess, kSignedWholeFloats);
        weight = estimate + (__float_as_uint(rounded) - __float_as_uint(kSignedWholeFloats));
        return fabsf(excess - (rounded - kSignedWholeFloats)) < 0.5F - doubt_;
    }

    __device__ int output() const
    {
        return output_;
    }

private:
    /// The distance at which the filter first reaches 0.
    __device__ static int widthOf(const PillowAxis& axis)
    {
        return 2 * max(axis.length, axis.outputs);
    }

    /// The filter's value, times a constant.
    __device__ int64_t shape(const PillowAxis& axis, int index) const
    {
        const int width = widthOf(axis);
        const int d = min(abs(2 * axis.outputs * index - centre_), 2 * width);
        if (!axis.cubic)
            return max(width - d, 0);
        const int factor = d < width ? 2 * width * width + d * (2 * width - 3 * d)
                                     : (2 * width - d) * (2 * width - d);
        return int64_t{width - d} * factor;
    }

    /// Converts the halves separately, because a 64-bit conversion is as slow as a double.
    __device__ static float toFloat(int64_t value)
    {
        const auto low = static_cast<int>(value);
        const auto high = static_cast<int>((value - low) >> 32);
        return fmaf(static_cast<float>(high), 0x1p32F, static_cast<float>(low));
    }

    int64_t total_;
    float reciprocal_, doubt_;
    int centre_, output_;
};

/// One output pixel's weights, in whichever form its axis allows.
class PillowWeights {
public:
    __device__ PixelSpan set(const PillowAxis& axis, int output)
    {
        if (axis.suitsIntegers())
            return integers_.set(axis, output);
        return doubles_.set(axis, output);
    }

    /// The bits of the weights of Count pixels from `first` on, which are 0 outside the span.
    template <int Count>
    __device__ void find(const PillowAxis& axis, PixelSpan span, int first,
                         uint32_t (&found)[Count]) const
    {
        bool sure[Count]{};
        if (axis.suitsIntegers()) {
#pragma unroll
            for (int i = 0; i < Count; ++i)
                sure[i] = integers_.findWeight(axis, first + i, found[i]);
        }
#pragma unroll
        for (int i = 0; i < Count; ++i) {
            if (first + i < span.first || first + i >= span.end)
                found[i] = 0;
            else if (!sure[i])
                found[i] = weightInDoubles(axis, first + i);
        }
    }

private:
    /// This is not inlined, to keep the callers' loops small.
    __device__ __attribute__((noinline)) uint32_t weightInDoubles(PillowAxis axis, int index) const
    {
        if (!axis.suitsIntegers())
            return doubles_.weight(axis, index);
        WeightsInDoubles doubles{};
        doubles.set(axis, integers_.output());
        return doubles.weight(axis, index);
    }

    union {
        WeightsInIntegers integers_;
        WeightsInDoubles doubles_;
    };
};

struct alignas(16) PillowWindow {
    PixelSpan span;
    PillowWeights weights;
};

static_assert(sizeof(PillowWindow) == kPillowWindowBytes);

} // namespace cv::warpcv::device

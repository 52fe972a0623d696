// SPDX-License-Identifier: Apache-2.0
// The taps of Pillow's bilinear and bicubic interpolation, rounded exactly where Pillow rounds.
#pragma once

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

/// The source pixels [first, end) of one output pixel, all inside the image.
class alignas(16) PillowWindow {
public:
    __device__ static PillowWindow at(int output, int outputs, int length, bool cubic)
    {
        const double scale = static_cast<double>(length) / outputs;
        const double width = fmax(scale, 1.0);
        const double radius = cubic ? 2 * width : width;
        PillowWindow window{};
        window.centre_ = __dmul_rn(output + 0.5, scale);
        window.inverseWidth_ = 1 / width;
        window.first_ = max(__double2int_rd(window.centre_ - radius + 0.5), 0);
        window.end_ = min(__double2int_rd(window.centre_ + radius + 0.5), length);
#pragma unroll 4
        for (int i = window.first_; i < window.end_; ++i)
            window.total_ += window.shape(i, cubic);
        return window;
    }

    __device__ int first() const
    {
        return first_;
    }
    __device__ int end() const
    {
        return end_;
    }

    __device__ double weight(int index, bool cubic) const
    {
        return shape(index, cubic) / total_;
    }

    /// The weight in fixed point, or 0 outside the window.
    __device__ int fixedWeight(int index, bool cubic) const
    {
        if (index < first_ || index >= end_)
            return 0;
        const double scaled = weight(index, cubic) * (1 << kPillowBits);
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

    int first_, end_;
    double centre_, inverseWidth_, total_;
};

static_assert(sizeof(PillowWindow) == kPillowWindowBytes);

} // namespace cv::warpcv::device

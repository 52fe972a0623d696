// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "optflow/lucas_kanade/lucas_kanade_args.hpp"
#include "optflow/pixels.cuh"

#include <cfloat>

namespace cv::warpcv::device {

__device__ __forceinline__ float powerOfTwoBelow(float value)
{
    return __uint_as_float(__float_as_uint(value) & 0x7F800000U);
}

/// The 2x2 system of a Lucas-Kanade step, from a window's sums of products of Scharr derivatives.
class NormalEquations {
public:
    /// The sums are kept in units of a power of two, so that their products cannot overflow.
    __device__ NormalEquations(float xx, float xy, float yy)
        : unit_(powerOfTwoBelow(xx + yy)), xx_(xx * quickReciprocal(unit_)),
          xy_(xy * quickReciprocal(unit_)), yy_(yy * quickReciprocal(unit_)),
          determinant_((xx_ * yy_ - xy_ * xy_) * unit_)
    {
    }

    __device__ bool isSolvable() const { return determinant_ * unit_ >= FLT_EPSILON; }

    __device__ float smallerEigenvalue() const
    {
        return 0.5F * unit_ * (xx_ + yy_ - sqrtf((xx_ - yy_) * (xx_ - yy_) + 4 * xy_ * xy_));
    }

    /// `mismatch` sums each derivative times the second frame less the first.
    __device__ Motion stepFor(const Motion& mismatch) const
    {
        const float scale = detail::kScharrGain * quickReciprocal(determinant_);
        return {xy_ * scale * mismatch[1] - yy_ * scale * mismatch[0],
                xy_ * scale * mismatch[0] - xx_ * scale * mismatch[1]};
    }

private:
    float unit_, xx_, xy_, yy_, determinant_;
};

/// Takes steps until they are small. As on the CPU, a step that undoes the one before is halved,
/// and is the last.
class Descent {
public:
    /// Returns whether the position has settled.
    __device__ bool advance(Motion& position, const Motion& step)
    {
        const auto isSmall = [](float x, float y) {
            return fabsf(x) < detail::kSettledStep && fabsf(y) < detail::kSettledStep;
        };
        const bool swings =
            !isSmall(step[0], step[1]) && isSmall(step[0] + last_[0], step[1] + last_[1]);
        const float share = swings ? 0.5F : 1.F;
        position = {fmaf(step[0], share, position[0]), fmaf(step[1], share, position[1])};
        last_ = step;
        return swings || isSmall(step[0], step[1]);
    }

private:
    Motion last_{};
};

} // namespace cv::warpcv::device

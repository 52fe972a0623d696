// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "optflow/lucas_kanade/lucas_kanade_args.hpp"
#include "optflow/pixels.cuh"

#include <cfloat>

namespace cv::warpcv::device {

/// The 2x2 system of a Lucas-Kanade step, from a window's sums of products of Scharr derivatives.
class NormalEquations {
public:
    __device__ NormalEquations(float xx, float xy, float yy)
        : xx_(xx), xy_(xy), yy_(yy), determinant_(xx * yy - xy * xy)
    {
    }

    __device__ bool isSolvable() const
    {
        return determinant_ >= FLT_EPSILON && determinant_ <= FLT_MAX;
    }

    __device__ float smallerEigenvalue() const
    {
        return 0.5F * (xx_ + yy_ - sqrtf((xx_ - yy_) * (xx_ - yy_) + 4 * xy_ * xy_));
    }

    /// `mismatch` sums each derivative times the second frame less the first.
    __device__ Motion stepFor(const Motion& mismatch) const
    {
        const float scale = detail::kScharrGain * quickReciprocal(determinant_);
        return {xy_ * scale * mismatch[1] - yy_ * scale * mismatch[0],
                xy_ * scale * mismatch[0] - xx_ * scale * mismatch[1]};
    }

private:
    float xx_, xy_, yy_, determinant_;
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

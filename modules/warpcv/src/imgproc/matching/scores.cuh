// SPDX-License-Identifier: Apache-2.0
// What the scoring and the rescoring of windows have in common.
#pragma once

#include "device/core/memory.cuh"
#include "imgproc/matching/matching_launch.hpp"

#include <cfloat>

namespace cv::warpcv::detail {

/// The bits of a NaN that stands in the result for a score that must be computed again.
constexpr uint32_t kDoubtfulScore = 0x7FC0D0B7;

/// A sum of squares minus the mean's contribution, or 0 if the difference is only rounding error.
__device__ inline double variation(double squares, double ofMean)
{
    return squares - ofMean > squares * (1024 * DBL_EPSILON) ? squares - ofMean : 0;
}

__device__ inline double shareOfOnePixel(const ScoreJob& job)
{
    return 1.0 / job.images.templ.cols / job.images.templ.rows;
}

/// The template's sum of squares. For Measure::Coefficient, the mean is subtracted first.
__device__ inline double templateEnergy(const ScoreJob& job, int channels)
{
    double squares = 0;
    double ofMean = 0;
    for (int c = 0; c < channels; ++c) {
        const auto sum = device::loadAt<double>(job.templateSums, c);
        ofMean += sum * (sum * shareOfOnePixel(job));
        squares += device::loadAt<double>(job.templateSquares, c);
    }
    return job.measure == Measure::Coefficient ? variation(squares, ofMean) : squares;
}

/// As in OpenCV, a ratio just beyond 1 is taken for rounding error and clamped, and a larger one
/// means a flat window.
__device__ inline float normalisedScore(float ratio, Measure measure)
{
    if (fabsf(ratio) < 1.125F)
        return fminf(fmaxf(ratio, -1.F), 1.F);
    return measure == Measure::SquaredDifference ? 1 : 0;
}

} // namespace cv::warpcv::detail

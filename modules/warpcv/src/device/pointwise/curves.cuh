// SPDX-License-Identifier: Apache-2.0
// The non-linear curves of sRGB and CIE lightness.
#pragma once

#include "device/access/shared_table.cuh"
#include "device/core/rounding.cuh"
#include "device/pointwise/gray.cuh"

namespace cv::warpcv::device {

/// Below this, lightness is a straight line.
constexpr float kLightnessKnee = 0.008856F;
constexpr float kLightnessSlope = 7.787F;
constexpr float kLightnessOffset = 16.F / 116;

__device__ __forceinline__ float lightnessCurve(float linear)
{
    const float root = quickPower(linear, 1.F / 3);
    return linear > kLightnessKnee ? root : fmaf(linear, kLightnessSlope, kLightnessOffset);
}

__device__ __forceinline__ float decodeSrgb(float coded)
{
    const float curved = quickPower(fmaf(coded, 1 / 1.055F, 0.055F / 1.055F), 2.4F);
    return coded > 0.04045F ? curved : coded * (1 / 12.92F);
}

/// OpenCV evaluates some curves as natural cubic splines through 1,024 points. A spline departs
/// from its curve only at the sharp bend just above 0, so its first pieces are enough to match
/// OpenCV.
struct SplineStart {
    static constexpr int kPieces = 12;

    float pieces[kPieces][4]; ///< The coefficients of each cubic, from the constant term up.
    float piecesPerUnit;

    /// Evaluates the spline at `x`. Past the last piece it returns `beyond`, the curve's own value.
    __device__ float evaluate(float x, float beyond) const
    {
        const float place = __fmul_rn(x, piecesPerUnit);
        if (!(place < kPieces))
            return beyond;
        const int piece = max(__float2int_rd(place), 0);
        const float t = place - static_cast<float>(piece);
        const float* terms = pieces[piece];
        return fmaf(fmaf(fmaf(terms[3], t, terms[2]), t, terms[1]), t, terms[0]);
    }
};

/// Any curve on bytes, as a table.
struct ByteCurve {
    uint8_t levels[kMapTableEntries];

    __device__ uint8_t tableEntry(int byte) const { return levels[byte]; }

    __device__ static Triple<uint8_t> convert(const Triple<uint8_t>& color)
    {
        return {lookUp<uint8_t>(color[0]), lookUp<uint8_t>(color[1]), lookUp<uint8_t>(color[2])};
    }
};

} // namespace cv::warpcv::device

// SPDX-License-Identifier: Apache-2.0
// The non-linear curves of sRGB and CIE lightness.
#pragma once

#include "device/elements.cuh"

#include <array>
#include <cmath>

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

/// OpenCV evaluates some curves as natural cubic splines through 1,024 points. That departs from
/// the curve only where it bends sharply, just above 0, so these first pieces are enough to agree.
class SplineStart {
public:
    template <class Curve>
    SplineStart(Curve curve, double pieceLength)
        : piecesPerUnit_(static_cast<float>(1 / pieceLength))
    {
        // Where the solution is cut off matters a quarter as much with each piece before it.
        constexpr int kSolved = 3 * kPieces;
        const auto at = [&](int i) { return curve(i * pieceLength); };
        std::array<double, kSolved + 1> ratio{};
        std::array<double, kSolved + 1> square{};
        for (int i = 1; i < kSolved; ++i) {
            ratio[i] = 1 / (4 - ratio[i - 1]);
            square[i] = (3 * (at(i + 1) - 2 * at(i) + at(i - 1)) - square[i - 1]) * ratio[i];
        }
        for (int i = kSolved - 1; i >= 0; --i)
            square[i] -= ratio[i] * square[i + 1];
        for (int i = 0; i < kPieces; ++i) {
            const double terms[] = {at(i), at(i + 1) - at(i) - (square[i + 1] + 2 * square[i]) / 3,
                                    square[i], (square[i + 1] - square[i]) / 3};
            for (int power = 0; power < 4; ++power)
                pieces_[i][power] = static_cast<float>(terms[power]);
        }
    }

    /// `beyond` is the curve's own value at x.
    __device__ float evaluate(float x, float beyond) const
    {
        const float place = x * piecesPerUnit_;
        if (!(place < kPieces))
            return beyond;
        const int piece = max(__float2int_rd(place), 0);
        const float t = place - static_cast<float>(piece);
        const float* terms = pieces_[piece];
        return fmaf(fmaf(fmaf(terms[3], t, terms[2]), t, terms[1]), t, terms[0]);
    }

private:
    static constexpr int kPieces = 12;

    float pieces_[kPieces][4]{};
    float piecesPerUnit_;
};

} // namespace cv::warpcv::device

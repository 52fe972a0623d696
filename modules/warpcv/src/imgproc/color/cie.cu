// SPDX-License-Identifier: Apache-2.0
// CIE Lab and Luv, with the D65 white point.
#include "device/pointwise/cie.cuh"
#include "imgproc/color/conversion.cuh"

#include <array>
#include <cmath>

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr ByteCoding kLabCoding{{100 / 255.F, 1, 1}, {0, -128, -128}};
constexpr ByteCoding kLuvCoding{{100 / 255.F, 354 / 255.F, 262 / 255.F}, {0, -134, -140}};

/// Fits a natural cubic spline to `curve` from 0 onwards, and returns its first pieces.
template <class Curve>
SplineStart fitSplineStart(Curve curve, double pieceLength)
{
    constexpr int kPieces = SplineStart::kPieces;
    SplineStart spline{{}, static_cast<float>(1 / pieceLength)};
    // Truncating the tridiagonal system causes an error that shrinks about fourfold with each piece
    // before the cut, so more pieces are solved than are kept.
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
            spline.pieces[i][power] = static_cast<float>(terms[power]);
    }
    return spline;
}

BgrEncoder encoderFor(const ColorLaunch& launch)
{
    static const SplineStart dark = fitSplineStart(
        [](double x) { return x > 0.0031308 ? 1.055 * std::pow(x, 1 / 2.4) - 0.055 : 12.92 * x; },
        1.0 / 1024);
    return {launch.variant == 1, dark};
}

} // namespace

cudaError_t launchToLab(const ColorLaunch& launch)
{
    const bool srgb = launch.variant == 1;
    return launch.depth == DEPTH_32F ? convertPixels<FromBgr, float>(ToLab{srgb}, launch)
                                     : convertPixels<FromBgr, uint8_t>(BytesToLab{srgb}, launch);
}

cudaError_t launchFromLab(const ColorLaunch& launch)
{
    return convertToUnitBgr(FromLab{encoderFor(launch)}, kLabCoding, launch);
}

cudaError_t launchToLuv(const ColorLaunch& launch)
{
    static const SplineStart dark = fitSplineStart(
        [](double x) {
            return x > kLightnessKnee ? std::cbrt(x) : x * kLightnessSlope + kLightnessOffset;
        },
        1.5 / 1024);
    return convertFromUnitBgr(ToLuv{launch.variant == 1, dark}, kLuvCoding, launch);
}

cudaError_t launchFromLuv(const ColorLaunch& launch)
{
    return convertToUnitBgr(FromLuv{encoderFor(launch)}, kLuvCoding, launch);
}

} // namespace cv::warpcv::detail

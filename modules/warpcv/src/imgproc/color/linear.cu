// SPDX-License-Identifier: Apache-2.0
// XYZ, YUV and YCrCb. Integer depths use the same fixed point as cv::cvtColor, and so match it.
#include "device/pointwise/linear_color.cuh"
#include "imgproc/color/conversion.cuh"

#include <cmath>

namespace cv::warpcv::detail {
namespace {

using namespace device;

/// Converts a weight to the conversion's number format, which is fixed point or float.
template <class Conversion>
auto coefficient(double value)
{
    using Math = typename Conversion::Math;
    return static_cast<typename Math::Number>(
        Math::kFixed ? std::round(std::ldexp(value, Math::kFractionBits)) : value);
}

template <class T>
ColorMatrix<T> colorMatrixOf(const double (&values)[3][3])
{
    ColorMatrix<T> matrix{};
    for (int i = 0; i < 9; ++i)
        matrix.rows[i / 3][i % 3] = coefficient<ColorMatrix<T>>(values[i / 3][i % 3]);
    return matrix;
}

/// These are for sRGB's primaries and the D65 white point.
constexpr double kBgrToXyz[3][3] = {
    {0.180423, 0.357580, 0.412453}, {0.072169, 0.715160, 0.212671}, {0.950227, 0.119193, 0.019334}};
constexpr double kXyzToBgr[3][3] = {{0.055648, -0.204043, 1.057311},
                                    {-0.969256, 1.875991, 0.041556},
                                    {3.240479, -1.53715, -0.498535}};

/// YCrCb has its red difference first, so it is computed like YUV with red and blue swapped.
ColorLaunch reversedForYCrCb(ColorLaunch launch)
{
    launch.rgb = launch.rgb != (launch.variant == 1);
    return launch;
}

} // namespace

cudaError_t launchToXyz(const ColorLaunch& launch)
{
    return visitColorDepth(launch.depth, [&](auto element) {
        using T = decltype(element);
        return convertPixels<FromBgr, T>(colorMatrixOf<T>(kBgrToXyz), launch);
    });
}

cudaError_t launchFromXyz(const ColorLaunch& launch)
{
    return visitColorDepth(launch.depth, [&](auto element) {
        using T = decltype(element);
        return convertPixels<ToBgr, T>(colorMatrixOf<T>(kXyzToBgr), launch);
    });
}

cudaError_t launchToLumaChroma(const ColorLaunch& launch)
{
    return visitColorDepth(launch.depth, [&](auto element) {
        using T = decltype(element);
        const auto k = coefficient<ToLumaChroma<T>>;
        const ToLumaChroma<T> yuv{{k(0.114), k(0.587), k(0.299)}, k(0.492), k(0.877)};
        const ToLumaChroma<T> yCrCb{{k(0.299), k(0.587), k(0.114)}, k(0.713), k(0.564)};
        return convertPixels<FromBgr, T>(launch.variant == 1 ? yCrCb : yuv,
                                         reversedForYCrCb(launch));
    });
}

cudaError_t launchFromLumaChroma(const ColorLaunch& launch)
{
    return visitColorDepth(launch.depth, [&](auto element) {
        using T = decltype(element);
        const auto k = coefficient<FromLumaChroma<T>>;
        const FromLumaChroma<T> yuv{k(2.032), k(-0.395), k(-0.581), k(1.140)};
        const FromLumaChroma<T> yCrCb{k(1.403), k(-0.714), k(-0.344), k(1.773)};
        return convertPixels<ToBgr, T>(launch.variant == 1 ? yCrCb : yuv, reversedForYCrCb(launch));
    });
}

} // namespace cv::warpcv::detail

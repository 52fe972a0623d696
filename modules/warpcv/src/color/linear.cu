// SPDX-License-Identifier: Apache-2.0
// XYZ, YUV and YCrCb. Integers use the CPU's fixed point, and so give its results.
#include "color/conversion.cuh"

#include <cmath>

namespace cv::warpcv::detail {
namespace {

using namespace device;

/// Arithmetic on elements whose coefficients have so many fraction bits, unless they are floats.
template <class T, int Bits>
struct Scaled {
    static constexpr bool kFixed = std::is_integral_v<T>;
    using Number = std::conditional_t<kFixed, int, float>;

    static Number coefficient(double value)
    {
        return static_cast<Number>(kFixed ? std::round(std::ldexp(value, Bits)) : value);
    }

    __device__ static constexpr Number middle()
    {
        if constexpr (kFixed)
            return (kHighest<T> + 1) / 2;
        else
            return 0.5F;
    }

    __device__ static Number unscaled(Number product)
    {
        if constexpr (kFixed)
            return descale<Bits>(product);
        else
            return product;
    }

    __device__ static Number dot(const Triple<Number>& weights, const Triple<T>& color)
    {
        return unscaled(weights[0] * color[0] + weights[1] * color[1] + weights[2] * color[2]);
    }

    __device__ static T element(Number value)
    {
        if constexpr (kFixed)
            return saturateTo<T>(value);
        else
            return value;
    }
};

template <class T>
struct Matrix {
    using Math = Scaled<T, 12>;

    Triple<typename Math::Number> rows[3];

    static Matrix of(const double (&values)[3][3])
    {
        Matrix matrix{};
        for (int i = 0; i < 9; ++i)
            matrix.rows[i / 3][i % 3] = Math::coefficient(values[i / 3][i % 3]);
        return matrix;
    }

    __device__ Triple<T> convert(const Triple<T>& color) const
    {
        const auto times = [&](int row) { return Math::element(Math::dot(rows[row], color)); };
        return {times(0), times(1), times(2)};
    }
};

/// sRGB's primaries with the D65 white.
constexpr double kBgrToXyz[3][3] = {
    {0.180423, 0.357580, 0.412453}, {0.072169, 0.715160, 0.212671}, {0.950227, 0.119193, 0.019334}};
constexpr double kXyzToBgr[3][3] = {{0.055648, -0.204043, 1.057311},
                                    {-0.969256, 1.875991, 0.041556},
                                    {3.240479, -1.53715, -0.498535}};

/// Luma, then the outer channels' differences from it. YCrCb is this with the channels reversed.
template <class T>
struct ToLumaChroma {
    using Math = Scaled<T, 14>;

    Triple<typename Math::Number> luma;
    typename Math::Number first, last;

    __device__ Triple<T> convert(const Triple<T>& color) const
    {
        const auto y = Math::dot(luma, color);
        return {static_cast<T>(y),
                Math::element(Math::unscaled((color[0] - y) * first) + Math::middle()),
                Math::element(Math::unscaled((color[2] - y) * last) + Math::middle())};
    }
};

template <class T>
struct FromLumaChroma {
    using Math = Scaled<T, 14>;

    typename Math::Number first, greenFromFirst, greenFromLast, last;

    __device__ Triple<T> convert(const Triple<T>& color) const
    {
        const auto a = color[1] - Math::middle();
        const auto b = color[2] - Math::middle();
        const auto plusLuma = [&](auto product) {
            return Math::element(color[0] + Math::unscaled(product));
        };
        return {plusLuma(a * first), plusLuma(a * greenFromFirst + b * greenFromLast),
                plusLuma(b * last)};
    }
};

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
        return convertPixels<FromBgr, T>(Matrix<T>::of(kBgrToXyz), launch);
    });
}

cudaError_t launchFromXyz(const ColorLaunch& launch)
{
    return visitColorDepth(launch.depth, [&](auto element) {
        using T = decltype(element);
        return convertPixels<ToBgr, T>(Matrix<T>::of(kXyzToBgr), launch);
    });
}

cudaError_t launchToLumaChroma(const ColorLaunch& launch)
{
    return visitColorDepth(launch.depth, [&](auto element) {
        using T = decltype(element);
        const auto k = ToLumaChroma<T>::Math::coefficient;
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
        const auto k = FromLumaChroma<T>::Math::coefficient;
        const FromLumaChroma<T> yuv{k(2.032), k(-0.395), k(-0.581), k(1.140)};
        const FromLumaChroma<T> yCrCb{k(1.403), k(-0.714), k(-0.344), k(1.773)};
        return convertPixels<ToBgr, T>(launch.variant == 1 ? yCrCb : yuv, reversedForYCrCb(launch));
    });
}

} // namespace cv::warpcv::detail

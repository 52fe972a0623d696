// SPDX-License-Identifier: Apache-2.0
// BT.709's transfer curve, truncated to bytes as in cv::cuda.
#include "color/conversion.cuh"

#include <cmath>

namespace cv::warpcv::detail {
namespace {

using namespace device;

struct ByteCurve {
    uint8_t levels[kMapTableEntries]{};

    explicit ByteCurve(double (*curve)(double))
    {
        constexpr double kRoundingError = 1e-9;
        for (int i = 0; i < kMapTableEntries; ++i)
            levels[i] = static_cast<uint8_t>(255 * curve(i / 255.0) + kRoundingError);
    }

    __device__ uint8_t tableEntry(int byte) const { return levels[byte]; }

    __device__ static Triple<uint8_t> convert(const Triple<uint8_t>& color)
    {
        return {lookUp<uint8_t>(color[0]), lookUp<uint8_t>(color[1]), lookUp<uint8_t>(color[2])};
    }
};

double encode(double linear)
{
    return linear < 0.018 ? 4.5 * linear : 1.099 * std::pow(linear, 0.45) - 0.099;
}

/// With 1 / 4.5 and 1 / 0.45 to three digits, which gives cv::cuda's bytes.
double decode(double coded)
{
    return coded < 0.0812 ? 0.222 * coded : std::pow((coded + 0.099) / 1.099, 2.22);
}

} // namespace

cudaError_t launchGamma(const ColorLaunch& launch)
{
    static const ByteCurve curves[] = {ByteCurve(decode), ByteCurve(encode)};
    return visitColorChannels(launch.srcChannels, [&](auto count) {
        return mapPixels(
            FromBgr<ByteCurve, uint8_t, count(), count()>{curves[launch.variant], false}, launch);
    });
}

} // namespace cv::warpcv::detail

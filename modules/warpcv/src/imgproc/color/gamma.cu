// SPDX-License-Identifier: Apache-2.0
// BT.709's transfer curve, truncated to bytes as in cv::cuda.
#include "device/pointwise/curves.cuh"
#include "imgproc/color/conversion.cuh"

#include <cmath>

namespace cv::warpcv::detail {
namespace {

using namespace device;

ByteCurve tabulate(double (*curve)(double))
{
    constexpr double kRoundingError = 1e-9;
    ByteCurve table{};
    for (int i = 0; i < kMapTableEntries; ++i)
        table.levels[i] = static_cast<uint8_t>(255 * curve(i / 255.0) + kRoundingError);
    return table;
}

double encode(double linear)
{
    return linear < 0.018 ? 4.5 * linear : 1.099 * std::pow(linear, 0.45) - 0.099;
}

/// The constants 1 / 4.5 and 1 / 0.45 are rounded to three digits, to give cv::cuda's results.
double decode(double coded)
{
    return coded < 0.0812 ? 0.222 * coded : std::pow((coded + 0.099) / 1.099, 2.22);
}

} // namespace

cudaError_t launchGamma(const ColorLaunch& launch)
{
    static const ByteCurve curves[] = {tabulate(decode), tabulate(encode)};
    const ByteCurve& curve = curves[launch.variant];
    return visitColorChannels(launch.srcChannels, [&](auto count) {
        return mapPixels(FromBgr<ByteCurve, uint8_t, count(), count()>{curve, false}, launch);
    });
}

} // namespace cv::warpcv::detail

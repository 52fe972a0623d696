// SPDX-License-Identifier: Apache-2.0
// HSV and HLS. A float hue is in degrees.
#include "color/byte_coded.cuh"
#include "device/subnormal.cuh"

#include <cfloat>

namespace cv::warpcv::detail {
namespace {

using namespace device;

struct Extremes {
    float most, least;
    float range;

    float divisor; ///< The range, plus whatever keeps it from 0.

    /// The hue in sixths of a turn, from -1 to 5, times the divisor.
    float scaledHue;

    __device__ explicit Extremes(const Triple<float>& bgr, float margin = -0.F)
        : most(fmaxf(fmaxf(bgr[0], bgr[1]), bgr[2])), least(fminf(fminf(bgr[0], bgr[1]), bgr[2])),
          range(most - least), divisor(range + margin)
    {
        const float notRed = most == bgr[1] ? fmaf(2.F, divisor, bgr[0] - bgr[2])
                                            : fmaf(4.F, divisor, bgr[2] - bgr[1]);
        scaledHue = most == bgr[2] ? bgr[1] - bgr[0] : notRed;
    }

    __device__ float degrees() const
    {
        const float hue = scaledHue * 60.F * quickReciprocal(divisor);
        return hue < 0 ? hue + 360.F : hue;
    }
};

struct ToHsv {
    __device__ static Triple<float> convert(const Triple<float>& bgr)
    {
        const Extremes e(bgr, FLT_EPSILON);
        return {e.degrees(), e.range * quickReciprocal(fabsf(e.most) + FLT_EPSILON), e.most};
    }
};

/// The CPU multiplies by reciprocals from tables in 12-bit fixed point. None of those is close to a
/// tie, so rounding an approximate one gives the same entry, and every later step is exact.
struct BytesToHsv {
    float turn;

    __device__ Triple<uint8_t> convert(const Triple<uint8_t>& bgr) const
    {
        const Extremes e({wholeToFloat(bgr[0]), wholeToFloat(bgr[1]), wholeToFloat(bgr[2])});
        const int hue = quotient(e.scaledHue, turn * (4096.F / 6), e.range);
        const int whole = hue < 0 ? hue + static_cast<int>(turn) : hue;
        return {static_cast<uint8_t>(whole),
                static_cast<uint8_t>(quotient(e.range, 255 * 4096.F, e.most)),
                roundTo<uint8_t>(e.most)};
    }

private:
    __device__ static int quotient(float dividend, float scale, float divisor)
    {
        const float entry =
            fmaf(scale, quickReciprocal(fmaxf(divisor, 1.F)), kWholeFloats) - kWholeFloats;
        const float floored =
            floorMultiplyAdd(fmaf(dividend, entry, 2048.F), 0x1p-12F, kSignedWholeFloats);
        return __float_as_int(floored) - __float_as_int(kSignedWholeFloats);
    }
};

struct ToHls {
    __device__ static Triple<float> convert(const Triple<float>& bgr)
    {
        const Extremes e(bgr);
        const float sum = e.most + e.least;
        const float saturation =
            e.range * quickReciprocal(sum < 1.F ? sum : 2.F - e.most - e.least);
        const bool colored = e.range > FLT_EPSILON;
        return {colored ? e.degrees() : 0.F, 0.5F * sum, colored ? saturation : 0.F};
    }
};

/// Each channel falls from `most` by up to `range`, with its distance from the hue.
__device__ Triple<float> bgrOfHue(float degrees, float most, float range)
{
    const float turns = degrees * (1.F / 360);
    const float sixths = 6.F * (turns - floorf(turns));
    const auto channel = [=](float fall) { return fmaf(-range, __saturatef(fall), most); };
    return {channel(fabsf(sixths - 4.F) - 1.F), channel(fabsf(sixths - 2.F) - 1.F),
            channel(2.F - fabsf(sixths - 3.F))};
}

struct FromHsv {
    __device__ static Triple<float> convert(const Triple<float>& hsv)
    {
        return bgrOfHue(hsv[0], hsv[2], hsv[1] * hsv[2]);
    }
};

struct FromHls {
    __device__ static Triple<float> convert(const Triple<float>& hls)
    {
        const float half = hls[2] * fminf(hls[1], 1.F - hls[1]);
        return bgrOfHue(hls[0], hls[1] + half, 2.F * half);
    }
};

ByteCoding hueCoding(const ColorLaunch& launch)
{
    return {{360.F / static_cast<float>(launch.variant), 1 / 255.F, 1 / 255.F}, {}};
}

} // namespace

cudaError_t launchToHsv(const ColorLaunch& launch)
{
    return launch.depth == DEPTH_32F ? convertPixels<FromBgr, float>(ToHsv(), launch)
                                     : convertPixels<FromBgr, uint8_t>(
                                           BytesToHsv{static_cast<float>(launch.variant)}, launch);
}

cudaError_t launchFromHsv(const ColorLaunch& launch)
{
    return convertToUnitBgr(FromHsv(), hueCoding(launch), launch);
}

cudaError_t launchToHls(const ColorLaunch& launch)
{
    return convertFromUnitBgr(ToHls(), hueCoding(launch), launch);
}

cudaError_t launchFromHls(const ColorLaunch& launch)
{
    return convertToUnitBgr(FromHls(), hueCoding(launch), launch);
}

} // namespace cv::warpcv::detail

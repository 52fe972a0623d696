// SPDX-License-Identifier: Apache-2.0
// Conversions to and from HSV and HLS. A float hue is in degrees.
#pragma once

#include "device/core/subnormal.cuh"
#include "device/pointwise/color.cuh"

namespace cv::warpcv::device {

struct HueParts {
    float maximum, minimum;
    float range;

    float divisor; ///< The range, plus a margin that can keep it from being 0.

    /// The hue in units of 60 degrees, from -1 to 5, times the divisor.
    float scaledHue;

    __device__ explicit HueParts(const Triple<float>& bgr, float margin = -0.F)
        : maximum(fmaxf(fmaxf(bgr[0], bgr[1]), bgr[2])),
          minimum(fminf(fminf(bgr[0], bgr[1]), bgr[2])), range(maximum - minimum),
          divisor(range + margin)
    {
        const float notRed = maximum == bgr[1] ? fmaf(2.F, divisor, bgr[0] - bgr[2])
                                               : fmaf(4.F, divisor, bgr[2] - bgr[1]);
        scaledHue = maximum == bgr[2] ? bgr[1] - bgr[0] : notRed;
    }

    __device__ float degrees() const
    {
        const float hue = __fmul_rn(scaledHue * 60.F, quickReciprocal(divisor));
        return hue < 0 ? hue + 360.F : hue;
    }
};

struct ToHsv {
    __device__ static Triple<float> convert(const Triple<float>& bgr)
    {
        const HueParts e(bgr, FLT_EPSILON);
        return {e.degrees(), e.range * quickReciprocal(fabsf(e.maximum) + FLT_EPSILON), e.maximum};
    }
};

/// The CPU multiplies by reciprocals from tables in 12-bit fixed point. No entry is close to a tie,
/// so rounding an approximate reciprocal gives the same entry, and all later arithmetic is exact.
struct BytesToHsv {
    float fullCircle;

    __device__ Triple<uint8_t> convert(const Triple<uint8_t>& bgr) const
    {
        const HueParts e({wholeToFloat(bgr[0]), wholeToFloat(bgr[1]), wholeToFloat(bgr[2])});
        const int hue = quotient(e.scaledHue, fullCircle * (4096.F / 6), e.range);
        const int whole = hue < 0 ? hue + static_cast<int>(fullCircle) : hue;
        return {static_cast<uint8_t>(whole),
                static_cast<uint8_t>(quotient(e.range, 255 * 4096.F, e.maximum)),
                roundTo<uint8_t>(e.maximum)};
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
        const HueParts e(bgr);
        const float sum = e.maximum + e.minimum;
        const float saturation =
            e.range * quickReciprocal(sum < 1.F ? sum : 2.F - e.maximum - e.minimum);
        const bool colored = e.range > FLT_EPSILON;
        return {colored ? e.degrees() : 0.F, 0.5F * sum, colored ? saturation : 0.F};
    }
};

/// Each channel is below `maximum` by up to `range`, depending on its distance from the hue.
__device__ inline Triple<float> bgrOfHue(float degrees, float maximum, float range)
{
    const float revolutions = __fmul_rn(degrees, 1.F / 360);
    const auto sixthsFrom = [turn = revolutions - floorf(revolutions)](float sixths) {
        return fabsf(fmaf(turn, 6.F, -sixths));
    };
    const auto channel = [=](float fall) { return fmaf(-range, __saturatef(fall), maximum); };
    return {channel(sixthsFrom(4) - 1.F), channel(sixthsFrom(2) - 1.F),
            channel(2.F - sixthsFrom(3))};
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
        const float half = __fmul_rn(hls[2], fminf(hls[1], 1.F - hls[1]));
        return bgrOfHue(hls[0], hls[1] + half, 2.F * half);
    }
};

} // namespace cv::warpcv::device

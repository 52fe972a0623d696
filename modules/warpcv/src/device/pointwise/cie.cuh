// SPDX-License-Identifier: Apache-2.0
// Conversions to and from CIE Lab and Luv, with the D65 white.
#pragma once

#include "device/access/shared_table.cuh"
#include "device/pointwise/color.cuh"
#include "device/pointwise/curves.cuh"

namespace cv::warpcv::device {

constexpr float kWhiteX = 0.950456F;
constexpr float kWhiteZ = 1.088754F;
constexpr float kWhiteU = 4 * kWhiteX / (kWhiteX + 15 + 3 * kWhiteZ);
constexpr float kWhiteV = 9 / (kWhiteX + 15 + 3 * kWhiteZ);
constexpr float kDarkSlope = 903.3F;

__device__ inline Triple<float> xyzOf(Triple<float> bgr, bool srgb)
{
    if (srgb)
        bgr = {decodeSrgb(bgr[0]), decodeSrgb(bgr[1]), decodeSrgb(bgr[2])};
    const auto dot = [&](float b, float g, float r) { return dotProduct({b, g, r}, bgr); };
    return {dot(0.180423F, 0.357580F, 0.412453F), dot(0.072169F, 0.715160F, 0.212671F),
            dot(0.950227F, 0.119193F, 0.019334F)};
}

/// Converts XYZ to BGR, clipped to the gamut.
struct BgrEncoder {
    bool srgb;
    SplineStart dark; ///< The start of the sRGB curve.

    __device__ Triple<float> encode(float x, float y, float z) const
    {
        const auto channel = [&](float fromX, float fromY, float fromZ) {
            const float linear = __saturatef(dotProduct({fromX, fromY, fromZ}, {x, y, z}));
            return srgb ? dark.evaluate(linear, fmaf(1.055F, quickPower(linear, 1 / 2.4F), -0.055F))
                        : linear;
        };
        return {channel(0.055648F, -0.204043F, 1.057311F),
                channel(-0.969256F, 1.875991F, 0.041556F),
                channel(3.240479F, -1.53715F, -0.498535F)};
    }
};

__device__ inline float luminanceOf(float lightness)
{
    const float root = (lightness + 16.F) * (1.F / 116);
    return lightness > 8.F ? root * root * root : lightness * (1 / kDarkSlope);
}

struct ToLab {
    bool srgb;

    __device__ Triple<float> convert(const Triple<float>& bgr) const
    {
        const Triple<float> xyz = xyzOf(bgr, srgb);
        const float y = lightnessCurve(xyz[1]);
        return {xyz[1] > kLightnessKnee ? fmaf(116.F, y, -16.F) : kDarkSlope * xyz[1],
                500.F * (lightnessCurve(xyz[0] * (1 / kWhiteX)) - y),
                200.F * (y - lightnessCurve(xyz[2] * (1 / kWhiteZ)))};
    }
};

/// The CPU holds linear light in 11 bits, which shifts dark colours by several levels. This functor
/// reproduces that.
struct BytesToLab {
    static constexpr float kLevels = 255 * 8;

    bool srgb;

    __device__ float tableEntry(int byte) const
    {
        const float coded = static_cast<float>(byte) / 255;
        return rintf(kLevels * (srgb ? decodeSrgb(coded) : coded));
    }

    __device__ static Triple<uint8_t> convert(const Triple<uint8_t>& bgr)
    {
        const Triple<float> linear{lookUp<float>(bgr[0]), lookUp<float>(bgr[1]),
                                   lookUp<float>(bgr[2])};
        const auto curveOf = [&](float b, float g, float r) {
            // Adding 0.25 makes ties round up. Every sum is exact.
            const float sum = dotProduct({b, g, r}, linear) + 0.25F;
            const float level = fmaf(sum, 1.F / 4096, kWholeFloats) - kWholeFloats;
            return lightnessCurve(level * (1 / kLevels));
        };
        const float y = curveOf(296, 2929, 871);
        return {roundTo<uint8_t>(fmaf(y, 296.F, -40.8F)),
                roundTo<uint8_t>(fmaf(curveOf(778, 1541, 1777) - y, 500.F, 128.F)),
                roundTo<uint8_t>(fmaf(y - curveOf(3575, 448, 73), 200.F, 128.F))};
    }
};

struct FromLab {
    BgrEncoder encoder;

    __device__ Triple<float> convert(const Triple<float>& lab) const
    {
        const auto linear = [](float curved) {
            return curved > kLightnessKnee * kLightnessSlope + kLightnessOffset
                       ? curved * curved * curved
                       : (curved - kLightnessOffset) * (1 / kLightnessSlope);
        };
        const float y = (lab[0] + 16.F) * (1.F / 116);
        return encoder.encode(kWhiteX * linear(fmaf(lab[1], 1.F / 500, y)), luminanceOf(lab[0]),
                              kWhiteZ * linear(fmaf(lab[2], -1.F / 200, y)));
    }
};

struct ToLuv {
    bool srgb;
    SplineStart dark;

    __device__ Triple<float> convert(const Triple<float>& bgr) const
    {
        const Triple<float> xyz = xyzOf(bgr, srgb);
        const float lightness =
            fmaf(116.F, dark.evaluate(xyz[1], quickPower(xyz[1], 1.F / 3)), -16.F);
        const float inverse =
            quickReciprocal(fmaxf(fmaf(3.F, xyz[2], fmaf(15.F, xyz[1], xyz[0])), FLT_EPSILON));
        return {lightness, 13.F * lightness * fmaf(4.F * xyz[0], inverse, -kWhiteU),
                13.F * lightness * fmaf(9.F * xyz[1], inverse, -kWhiteV)};
    }
};

struct FromLuv {
    BgrEncoder encoder;

    __device__ Triple<float> convert(const Triple<float>& luv) const
    {
        // These are u' and v' times 13 L. The clamp keeps black and impossible colours finite.
        const float u = fmaf(13 * kWhiteU, luv[0], luv[1]);
        const float v = fmaf(13 * kWhiteV, luv[0], luv[2]);
        const float inverse = 0.25F * fminf(fmaxf(quickReciprocal(v), -1.F), 1.F);
        const float y = luminanceOf(luv[0]);
        return encoder.encode(y * 9.F * u * inverse, y,
                              y * fmaf(fmaf(156.F, luv[0], -3.F * u), inverse, -5.F));
    }
};

} // namespace cv::warpcv::device

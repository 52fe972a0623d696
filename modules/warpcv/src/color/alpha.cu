// SPDX-License-Identifier: Apache-2.0
// Premultiplied alpha, and Porter and Duff's compositing.
#include "color/conversion.cuh"

#include <climits>

namespace cv::warpcv::detail {
namespace {

using namespace device;

template <class T>
using Rgba = Array<T, 4>;

template <class T>
struct Premultiply {
    __device__ void operator()(const Rgba<T>& in, Rgba<T>& out) const
    {
        constexpr uint32_t kFull = kHighest<T>;
        const auto channel = [&](int c) {
            return static_cast<T>((uint32_t{in[c]} * in[3] + (kFull + 1) / 2) / kFull);
        };
        out = {channel(0), channel(1), channel(2), in[3]};
    }
};

struct Unpremultiply {
    __device__ void operator()(const Rgba<uint8_t>& in, Rgba<uint8_t>& out) const
    {
        const float inverse = in[3] == 0 ? 0.F : quickReciprocal(wholeToFloat(in[3]));
        // The quarter keeps each quotient further from a whole number than the reciprocal's error.
        const auto channel = [&](int c) {
            const float quotient = (wholeToFloat(255 * in[c] + in[3] / 2) + 0.25F) * inverse;
            return saturateTo<uint8_t>(__float2int_rd(quotient));
        };
        out = {channel(0), channel(1), channel(2), in[3]};
    }
};

/// Arithmetic in which an element's highest value, or a float's 1, is full coverage.
template <class T>
struct Coverage {
    using Number = float;
    static constexpr float kFull = opaque<T>();

    __device__ static float alphaOf(const Rgba<T>& pixel) { return pixel[3]; }
    __device__ static float part(float value, float alpha) { return value * alpha * (1 / kFull); }
    __device__ static T element(float value) { return roundTo<T>(value); }
};

template <>
struct Coverage<int32_t> {
    using Number = int64_t;
    static constexpr int64_t kFull = INT_MAX;

    __device__ static int64_t alphaOf(const Rgba<int32_t>& pixel) { return max(pixel[3], 0); }

    __device__ static int64_t part(int64_t value, int64_t alpha)
    {
        return (value * alpha + (value < 0 ? -kFull : kFull) / 2) / kFull;
    }

    __device__ static int32_t element(int64_t value)
    {
        return static_cast<int32_t>(value > kFull ? kFull : value < INT_MIN ? INT_MIN : value);
    }
};

/// How much of one image shows, given the other's alpha: `constant` + `slope` x alpha.
struct Share {
    int constant, slope;
};

constexpr Share kAll{1, 0};
constexpr Share kNothing{0, 0};
constexpr Share kInsideOther{0, 1};
constexpr Share kOutsideOther{1, -1};

struct Composition {
    Share upper, lower;
    bool premultiplied;
};

template <class T>
struct Compose {
    using Math = Coverage<T>;
    using Number = typename Math::Number;

    Composition rule;

    __device__ void operator()(const Rgba<T>& upper, const Rgba<T>& lower, Rgba<T>& out) const
    {
        const Number upperShare = shareOf(rule.upper, Math::alphaOf(lower));
        const Number lowerShare = shareOf(rule.lower, Math::alphaOf(upper));
        const Number upperAlpha = Math::part(Math::alphaOf(upper), upperShare);
        const Number lowerAlpha = Math::part(Math::alphaOf(lower), lowerShare);
#pragma unroll
        for (int c = 0; c < 3; ++c)
            out[c] =
                Math::element(Math::part(upper[c], rule.premultiplied ? upperShare : upperAlpha) +
                              Math::part(lower[c], rule.premultiplied ? lowerShare : lowerAlpha));
        const Number alpha = upperAlpha + lowerAlpha;
        out[3] = Math::element(alpha > Math::kFull ? Math::kFull : alpha);
    }

private:
    __device__ static Number shareOf(Share share, Number otherAlpha)
    {
        return static_cast<Number>(share.constant) * Math::kFull +
               static_cast<Number>(share.slope) * otherAlpha;
    }
};

/// In the order of AlphaCompTypes: six operators, the same premultiplied, and premultiplication.
Composition compositionOf(int alphaOp)
{
    constexpr int kOperators = 6;
    constexpr Share kShares[kOperators][2] = {
        {kAll, kOutsideOther},         {kInsideOther, kNothing},       {kOutsideOther, kNothing},
        {kInsideOther, kOutsideOther}, {kOutsideOther, kOutsideOther}, {kAll, kAll}};
    if (alphaOp == 2 * kOperators)
        return {kAll, kNothing, false};
    const auto& [upper, lower] = kShares[alphaOp % kOperators];
    return {upper, lower, alphaOp >= kOperators};
}

} // namespace

cudaError_t launchPremultiply(const ColorLaunch& launch)
{
    return launch.depth == DEPTH_8U ? mapPixels(Premultiply<uint8_t>(), launch)
                                    : mapPixels(Premultiply<uint16_t>(), launch);
}

cudaError_t launchUnpremultiply(const ColorLaunch& launch)
{
    return mapPixels(Unpremultiply(), launch);
}

cudaError_t launchAlphaComp(const ColorLaunch& launch, const Image& lower)
{
    const Plane planes[] = {launch.src, lower, launch.dst};
    const auto run = [&](auto element) {
        return launchMap(Compose<decltype(element)>{compositionOf(launch.variant)}, planes,
                         launch.dst.cols, launch.dst.rows, launch.stream);
    };
    return launch.depth == kDepth32S ? run(int32_t{}) : visitColorDepth(launch.depth, run);
}

} // namespace cv::warpcv::detail

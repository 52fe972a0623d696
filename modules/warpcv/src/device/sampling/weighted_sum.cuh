// SPDX-License-Identifier: Apache-2.0
// Weighted sums of elements, in float.
//
// Converting an integer takes the GPU's slowest pipe, so unsigned elements are not converted: their
// bits are read as subnormal floats (see subnormal.cuh), and the weights are scaled up to make the
// products normal. The scales are powers of two, so each sum rounds as a plain one would.
#pragma once

#include "device/core/registers.cuh"
#include "device/core/rounding.cuh"
#include "device/core/subnormal.cuh"

namespace cv::warpcv::device {

template <class T>
struct WeightedSum {
    static constexpr bool kReadsBits = std::is_unsigned_v<T>;

    /// Multiplies the weights of one axis.
    static constexpr float kWeightScale = kReadsBits ? kSubnormalWeightScale : 1.F;

    /// An unsigned element may come already widened.
    using Operand = std::conditional_t<kReadsBits, uint32_t, T>;

    __device__ static float term(Operand element, float scaledWeight)
    {
        return exactMultiply(operand(element), scaledWeight);
    }

    __device__ static float add(float sum, Operand element, float scaledWeight)
    {
        return exactMultiplyAdd(operand(element), scaledWeight, sum);
    }

    /// Rounds as roundTo() does. MayOvershoot can be false for a mean with no negative weight.
    template <bool MayOvershoot>
    __device__ static T round(float sum)
    {
        if constexpr (kReadsBits) {
            const int level = __float_as_int(exactMultiply(sum, 1.F / kWeightScale));
            return MayOvershoot ? saturateTo<T>(level) : knownToFit<T>(level);
        } else {
            return roundTo<T>(sum);
        }
    }

private:
    __device__ static float operand(Operand element)
    {
        if constexpr (kReadsBits)
            return __uint_as_float(element);
        else
            return static_cast<float>(element);
    }
};

/// The weights of pixels -1, 0, 1 and 2 for a position `t` past pixel 0: Keys' kernel, a = -0.5.
__device__ __forceinline__ void cubicWeights(float t, float (&weights)[4])
{
    const float square = __fmul_rn(t, t);
    weights[0] = __fmul_rn(fmaf(fmaf(-0.5F, t, 1.F), t, -0.5F), t);
    weights[1] = fmaf(fmaf(1.5F, t, -2.5F), square, 1.F);
    weights[2] = __fmul_rn(fmaf(fmaf(-1.5F, t, 2.F), t, 0.5F), t);
    weights[3] = __fmul_rn(fmaf(0.5F, t, -0.5F), square);
}

/// Converts cubicWeights() to the weights of the Lagrange cubic through all four pixels. Both
/// reproduce a parabola, so they differ by a multiple of the third difference.
__device__ __forceinline__ void makeLagrange(float t, float (&weights)[4])
{
    const float amount = __fmul_rn(__fmul_rn(t, 1.F - t), fmaf(t, 1.F / 3, -1.F / 6));
    constexpr float kDifference[] = {-1, 3, -3, 1};
#pragma unroll
    for (int k = 0; k < 4; ++k)
        weights[k] = fmaf(amount, kDifference[k], weights[k]);
}

} // namespace cv::warpcv::device

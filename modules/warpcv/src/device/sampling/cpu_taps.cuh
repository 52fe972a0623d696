// SPDX-License-Identifier: Apache-2.0
// The taps of cv::resize's interpolations. Each operation must round as the CPU's does, so no
// multiplication and addition may be fused.
#pragma once

#include "device/core/borders.cuh"
#include "device/sampling/resize_axis.hpp"
#include "device/sampling/tap_shapes.cuh"
#include "device/sampling/taps.cuh"

namespace cv::warpcv::device {

__device__ __forceinline__ float multiplyThenAdd(float a, float b, float addend)
{
    return __fadd_rn(__fmul_rn(a, b), addend);
}

/// Linear taps. A column position beyond the outermost pixels is clamped to them, but a row
/// position keeps its weights.
__device__ __forceinline__ FixedTaps<float, 2> twoTaps(Split at, int length, bool isColumn)
{
    if (isColumn && !within(at.whole, length - 1))
        at = {Replicate()(at.whole, length), 0.F};
    return {at.whole, {1.F - at.fraction, at.fraction}};
}

struct CpuLinear {
    __device__ static FixedTaps<float, 2> taps(const ResizeAxis& axis, int i, bool isColumn)
    {
        return twoTaps(split(__double2float_rn(centredPosition(i, axis.scale))), axis.length,
                       isColumn);
    }
};

/// The interpolation that INTER_AREA uses when either axis is enlarged.
struct CpuGrowingArea {
    __device__ static FixedTaps<float, 2> taps(const ResizeAxis& axis, int i, bool isColumn)
    {
        const int first = __double2int_rd(__dmul_rn(i, axis.scale));
        const float beyond =
            __double2float_rn(__dadd_rn(i + 1, -__dmul_rn(first + 1, axis.inverse)));
        return twoTaps({first, beyond > 0 ? split(beyond).fraction : 0.F}, axis.length, isColumn);
    }
};

/// Keys' kernel with a = -0.75.
struct CpuCubic {
    __device__ static FixedTaps<float, 4> taps(const ResizeAxis& axis, int i, bool /*isColumn*/)
    {
        return tapsAt(split(__double2float_rn(centredPosition(i, axis.scale))));
    }

    __device__ static FixedTaps<float, 4> tapsAt(Split at)
    {
        const auto near = [](float d) {
            return multiplyThenAdd(__fmul_rn(multiplyThenAdd(1.25F, d, -2.25F), d), d, 1.F);
        };
        const float d = at.fraction + 1.F;
        const float before =
            multiplyThenAdd(multiplyThenAdd(multiplyThenAdd(-0.75F, d, 3.75F), d, -6.F), d, 3.F);
        const float left = near(at.fraction);
        const float right = near(1.F - at.fraction);
        return {at.whole - 1, {before, left, right, 1.F - before - left - right}};
    }
};

/// The taps of INTER_AREA when neither axis is enlarged.
__device__ __forceinline__ AreaTaps cpuAreaTaps(const ResizeAxis& axis, int i)
{
    constexpr double kNegligible = 1e-3;
    const double begin = __dmul_rn(i, axis.scale);
    const double end = __dadd_rn(begin, axis.scale);
    const double size = fmin(axis.scale, axis.length - begin);
    const int wholeEnd = min(__double2int_rd(end), axis.length - 1);
    const int wholeBegin = min(-__double2int_rd(-begin), wholeEnd);
    const bool hasHead = wholeBegin - begin > kNegligible;
    const bool hasTail = end - wholeEnd > kNegligible;

    const float body = __double2float_rn(1 / size);
    const float head = hasHead ? __double2float_rn((wholeBegin - begin) / size) : body;
    const float tail =
        hasTail ? __double2float_rn(fmin(fmin(end - wholeEnd, 1.0), size) / size) : body;
    const int first = wholeBegin - (hasHead ? 1 : 0);
    const int count = max(wholeEnd + (hasTail ? 1 : 0) - first, 1);
    return {first, count, count == 1 && !hasHead ? tail : head, body, tail};
}

/// The taps of INTER_AREA when both scales are integers. The caller divides the sum at the end.
__device__ __forceinline__ AreaTaps blockTaps(const ResizeAxis& axis, int i)
{
    const int side = __double2int_rn(axis.scale);
    const int first = min(i * side, axis.length - 1);
    return {first, min(side, axis.length - first), 1.F, 1.F, 1.F};
}

} // namespace cv::warpcv::device

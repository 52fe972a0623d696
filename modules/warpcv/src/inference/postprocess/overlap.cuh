// SPDX-License-Identifier: Apache-2.0
// The test of non-maximum suppression for upright boxes. By the intersection over the union, it
// always agrees with cv::dnn::NMSBoxes.
#pragma once

#include "device/core/warp_size.hpp"
#include "inference/postprocess/values.cuh"

#include <cfloat>

namespace cv::warpcv::device {

/// The CPU treats two boxes whose areas are well below this as identical, wherever they are.
constexpr float kTinyArea = 1e-12F;

/// Repeats the CPU's operations exactly, in double.
__device__ inline __attribute__((noinline)) bool overlapsExactly(Box a, Box b, float threshold)
{
    const auto overlapLength = [](double centreA, double sideA, double centreB, double sideB) {
        const double gap = (centreB - sideB / 2) - (centreA - sideA / 2);
        return fmax(gap > 0 ? fmin(sideA - gap, sideB) : fmin(sideB + gap, sideA), 0.0);
    };
    const double areas = __dmul_rn(a.width, a.height) + __dmul_rn(b.width, b.height);
    const double common = __dmul_rn(overlapLength(a.x, a.width, b.x, b.width),
                                    overlapLength(a.y, a.height, b.y, b.height));
    const double distance = areas <= DBL_EPSILON ? 0 : 1 - common / (areas - common);
    return 1.F - __double2float_rn(distance) > threshold;
}

/// Tests in float, and falls back to double for pairs within rounding error of the threshold.
__device__ __forceinline__ bool overlaps(const Box& a, const Box& b, detail::OverlapLimit limit)
{
    const float threshold = limit.threshold;
    const auto overlapLength = [](float centreA, float sideA, float centreB, float sideB) {
        const float apart = fmaf(0.5F, sideA + sideB, -fabsf(centreA - centreB));
        return fmaxf(fminf(fminf(sideA, sideB), apart), 0.F);
    };
    const float areas = fmaf(a.width, a.height, b.width * b.height);
    const float common =
        overlapLength(a.x, a.width, b.x, b.width) * overlapLength(a.y, a.height, b.y, b.height);
    if (limit.ofSmaller)
        return common > threshold * fminf(a.width * a.height, b.width * b.height);
    const float excess = fmaf(threshold, common - areas, common);
    return fabsf(excess) > fmaf(areas, 1e-5F, kTinyArea) ? excess > 0
                                                         : overlapsExactly(a, b, threshold);
}

/// Whether any of 32 rivals suppresses the box. A rival counts if its bit is set in `among` and it
/// is in the box's group. A cheap distance test rejects most of them first.
__device__ __forceinline__ bool isSuppressed(const Box& box, int group, const Box* rivals,
                                             const int* groups, uint32_t among,
                                             detail::OverlapLimit limit)
{
    constexpr float kHalfWithMargin = 0.51F;
    const bool tiny = box.width * box.height <= kTinyArea;
    const float across = tiny ? INFINITY : kHalfWithMargin * box.width;
    const float down = tiny ? INFINITY : kHalfWithMargin * box.height;
    uint32_t near = 0;
#pragma unroll
    for (int i = 0; i < kWarpLanes; ++i) {
        const Box rival = rivals[i];
        const bool nearAcross =
            fabsf(rival.x - box.x) <= fmaf(kHalfWithMargin, rival.width, across);
        const bool nearDown = fabsf(rival.y - box.y) <= fmaf(kHalfWithMargin, rival.height, down);
        const bool inGroup = groups[i] == group;
        near |= nearAcross && nearDown && inGroup ? 1U << i : 0;
    }
    for (near &= among; near != 0; near &= near - 1) {
        if (overlaps(box, rivals[__ffs(static_cast<int>(near)) - 1], limit))
            return true;
    }
    return false;
}

} // namespace cv::warpcv::device

// SPDX-License-Identifier: Apache-2.0
// Whether one box suppresses another, with cv::dnn::NMSBoxes' answer in every case.
#pragma once

#include "device/warp_size.hpp"
#include "outputs/values.cuh"

#include <cfloat>

namespace cv::warpcv::device {

/// To the CPU, two boxes well below this are the same box, wherever they are.
constexpr float kTinyArea = 1e-12F;

/// Step for step as on the CPU, in double.
__device__ inline __attribute__((noinline)) bool overlapsExactly(Box a, Box b, float threshold)
{
    const auto shared = [](double centreA, double sideA, double centreB, double sideB) {
        const double gap = (centreB - sideB / 2) - (centreA - sideA / 2);
        return fmax(gap > 0 ? fmin(sideA - gap, sideB) : fmin(sideB + gap, sideA), 0.0);
    };
    const double areas = __dmul_rn(a.width, a.height) + __dmul_rn(b.width, b.height);
    const double common =
        __dmul_rn(shared(a.x, a.width, b.x, b.width), shared(a.y, a.height, b.y, b.height));
    const double distance = areas <= DBL_EPSILON ? 0 : 1 - common / (areas - common);
    return 1.F - __double2float_rn(distance) > threshold;
}

/// Floats decide all but the pairs that lie within their rounding of the threshold.
__device__ __forceinline__ bool overlaps(const Box& a, const Box& b, float threshold)
{
    const auto shared = [](float centreA, float sideA, float centreB, float sideB) {
        const float apart = fmaf(0.5F, sideA + sideB, -fabsf(centreA - centreB));
        return fmaxf(fminf(fminf(sideA, sideB), apart), 0.F);
    };
    const float areas = fmaf(a.width, a.height, b.width * b.height);
    const float common = shared(a.x, a.width, b.x, b.width) * shared(a.y, a.height, b.y, b.height);
    const float excess = fmaf(threshold, common - areas, common);
    return fabsf(excess) > fmaf(areas, 1e-5F, kTinyArea) ? excess > 0
                                                         : overlapsExactly(a, b, threshold);
}

/// Whether one of 32 rivals that is in `among` and in the box's group overlaps it too much. Most
/// are plainly too far away, which takes a few instructions to see.
__device__ __forceinline__ bool isSuppressed(const Box& box, int group, const Box* rivals,
                                             const int* groups, uint32_t among, float threshold)
{
    constexpr float kReach = 0.51F;
    const bool tiny = box.width * box.height <= kTinyArea;
    const float across = tiny ? INFINITY : kReach * box.width;
    const float down = tiny ? INFINITY : kReach * box.height;
    uint32_t near = 0;
#pragma unroll
    for (int i = 0; i < kWarpLanes; ++i) {
        const Box rival = rivals[i];
        const bool nearAcross = fabsf(rival.x - box.x) <= fmaf(kReach, rival.width, across);
        const bool nearDown = fabsf(rival.y - box.y) <= fmaf(kReach, rival.height, down);
        const bool inGroup = groups[i] == group;
        near |= nearAcross && nearDown && inGroup ? 1U << i : 0;
    }
    for (near &= among; near != 0; near &= near - 1) {
        if (overlaps(box, rivals[__ffs(static_cast<int>(near)) - 1], threshold))
            return true;
    }
    return false;
}

} // namespace cv::warpcv::device

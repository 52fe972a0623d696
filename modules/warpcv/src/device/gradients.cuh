// SPDX-License-Identifier: Apache-2.0
// First derivatives, computed where they are used.
#pragma once

#include "device/gradient_args.hpp"
#include "device/numbers.cuh"
#include "device/staged_window.cuh"

namespace cv::warpcv::device {

/// Calls `visit(i, dx, dy)` for Rows pixels from (x, y) down. Whole weights are exact on bytes.
template <class Element, int Reach, int Rows, class Visit>
__device__ __forceinline__ void walkGradients(const StagedWindow& staged, const Aperture& aperture,
                                              int x, int y, Visit visit)
{
    // Each gives the sum over `at(-Reach)` to `at(Reach)`.
    const auto smoothed = [&](auto at) {
        float sum = aperture.smooth[0] * at(0);
#pragma unroll
        for (int i = 1; i <= Reach; ++i)
            sum = __fmaf_rn(aperture.smooth[i], at(i) + at(-i), sum);
        return sum;
    };
    const auto sloped = [&](auto at) {
        float sum = at(Reach) - at(-Reach);
#pragma unroll
        for (int i = 1; i < Reach; ++i)
            sum = __fmaf_rn(aperture.slope[i], at(i) - at(-i), sum);
        return sum;
    };
    const int origin = staged.offsetOf(x * static_cast<int>(sizeof(Element)), y - Reach);
    Array<float, Rows + 2 * Reach> smooth;
    Array<float, Rows + 2 * Reach> slope;
#pragma unroll
    for (int row = 0; row < Rows + 2 * Reach; ++row) {
        const Element* centre = sharedArray<Element>(origin + row * staged.step());
        const auto tap = [&](int i) { return toNumber<float>(centre[i]); };
        smooth[row] = smoothed(tap);
        slope[row] = sloped(tap);
        const int middle = row - Reach;
        if (row >= 2 * Reach)
            visit(middle - Reach, smoothed([&](int i) { return slope[middle + i]; }),
                  sloped([&](int i) { return smooth[middle + i]; }));
    }
}

/// For derivatives that the caller gave.
__device__ __forceinline__ float2 loadGradient(const GradientSource& source, int x, int y)
{
    const auto loaded = [&](auto element) {
        return make_float2(static_cast<float>(loadAt<decltype(element)>(source.image.row(y), x)),
                           static_cast<float>(loadAt<decltype(element)>(source.down.row(y), x)));
    };
    if (source.depth == kDepth16S)
        return loaded(int16_t{});
    return source.depth == kDepth32S ? loaded(int32_t{}) : loaded(float{});
}

/// The same, or else by Sobel's 3x3 kernels at a pixel of 8U that is not on the rim.
__device__ __forceinline__ float2 gradientAt(const GradientSource& source, int x, int y)
{
    if (source.down.data != nullptr)
        return loadGradient(source, x, y);
    const auto at = [&](int dx, int dy) -> int {
        return loadAt<uint8_t>(source.image.row(y + dy), x + dx);
    };
    const int falling = at(1, 1) - at(-1, -1);
    const int rising = at(1, -1) - at(-1, 1);
    return make_float2(static_cast<float>(falling + rising + 2 * (at(1, 0) - at(-1, 0))),
                       static_cast<float>(falling - rising + 2 * (at(0, 1) - at(0, -1))));
}

} // namespace cv::warpcv::device

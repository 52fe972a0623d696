// SPDX-License-Identifier: Apache-2.0
// Image gradients, computed inside the kernel that uses them.
#pragma once

#include "device/access/staged_window.cuh"
#include "device/core/depths.cuh"
#include "device/sampling/gradient_args.hpp"

namespace cv::warpcv::device {

/// Calls `visit(i, dx, dy)` for Rows pixels from (x, y) down. Integer weights are exact on bytes.
template <class Element, int Halo, int Rows, class Visit>
__device__ __forceinline__ void forEachGradient(const StagedWindow& staged,
                                                const Aperture& aperture, int x, int y, Visit visit)
{
    // Each of these returns a weighted sum of `at(-Halo)` to `at(Halo)`.
    const auto smoothed = [&](auto at) {
        float sum = aperture.smooth[0] * at(0);
#pragma unroll
        for (int i = 1; i <= Halo; ++i)
            sum = __fmaf_rn(aperture.smooth[i], at(i) + at(-i), sum);
        return sum;
    };
    const auto sloped = [&](auto at) {
        float sum = at(Halo) - at(-Halo);
#pragma unroll
        for (int i = 1; i < Halo; ++i)
            sum = __fmaf_rn(aperture.slope[i], at(i) - at(-i), sum);
        return sum;
    };
    const int origin = staged.offsetOf(x * static_cast<int>(sizeof(Element)), y - Halo);
    Array<float, Rows + 2 * Halo> smooth;
    Array<float, Rows + 2 * Halo> slope;
#pragma unroll
    for (int row = 0; row < Rows + 2 * Halo; ++row) {
        const Element* centre = sharedArray<Element>(origin + row * staged.step());
        const auto tap = [&](int i) { return toNumber<float>(centre[i]); };
        smooth[row] = smoothed(tap);
        slope[row] = sloped(tap);
        const int middle = row - Halo;
        if (row >= 2 * Halo)
            visit(middle - Halo, smoothed([&](int i) { return slope[middle + i]; }),
                  sloped([&](int i) { return smooth[middle + i]; }));
    }
}

/// Loads the gradient from derivative images that the caller supplied.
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

/// Loads the gradient if the caller supplied derivatives. Otherwise it applies the 3x3 Sobel
/// kernels to an 8U image, and (x, y) must not be on the image's edge.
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

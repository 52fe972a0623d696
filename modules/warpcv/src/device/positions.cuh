// SPDX-License-Identifier: Apache-2.0
// Source positions from a matrix or from maps, rounded at the same steps as in cv::cuda.
#pragma once

#include "device/array.cuh"
#include "device/elements.cuh"
#include "device/gather_args.hpp"

namespace cv::warpcv::device {

struct Position {
    float x, y;
};

__device__ __forceinline__ float rowTimes(const float* row, float x, float y)
{
    return __fadd_rn(fmaf(row[0], x, __fmul_rn(row[1], y)), row[2]);
}

__device__ __forceinline__ Position affinePosition(const float* matrix, float x, float y)
{
    return {rowTimes(matrix, x, y), rowTimes(matrix + 3, x, y)};
}

/// On the horizon the position is NaN.
__device__ __forceinline__ Position perspectivePosition(const float* matrix, float x, float y)
{
    // A division's own Newton step, without its branch for subnormal values.
    const float w = rowTimes(matrix + 6, x, y);
    const float guess = quickReciprocal(w);
    const float inverse = fmaf(guess, fmaf(-w, guess, 1.F), guess);
    const Position scaled = affinePosition(matrix, x, y);
    return {__fmul_rn(scaled.x, inverse), __fmul_rn(scaled.y, inverse)};
}

template <int Count>
__device__ __forceinline__ Array<float, Count> readMap(const Positions& positions, int map,
                                                       int index, int y)
{
    using Values = Array<float, Count>;
    const uint8_t* address = positions.maps[map].row(y) + index * sizeof(float);
    return positions.wideMaps ? loadWords<Values>(address) : loadWords<Values, 4>(address);
}

/// For the output pixels from (x, y) on. x is a multiple of Count.
template <int Count, bool MayUseMaps = true>
__device__ __forceinline__ Array<Position, Count> positionsOfRun(const Positions& positions, int x,
                                                                 int y)
{
    Array<Position, Count> run;
    const auto fill = [&](auto positionOf) {
#pragma unroll
        for (int i = 0; i < Count; ++i)
            run[i] = positionOf(i, static_cast<float>(x + i), static_cast<float>(y));
    };
    if (positions.kind == Positions::Kind::Affine) {
        fill([&](int, float u, float v) { return affinePosition(positions.matrix, u, v); });
    } else if (!MayUseMaps || positions.kind == Positions::Kind::Perspective) {
        fill([&](int, float u, float v) { return perspectivePosition(positions.matrix, u, v); });
    } else {
        if (positions.kind == Positions::Kind::OneMap) {
            run = sameBits<decltype(run)>(readMap<2 * Count>(positions, 0, 2 * x, y));
        } else {
            const auto xs = readMap<Count>(positions, 0, x, y);
            const auto ys = readMap<Count>(positions, 1, x, y);
            fill([&](int i, float, float) { return Position{xs[i], ys[i]}; });
        }
        if (positions.relative)
            fill([&](int i, float u, float v) { return Position{run[i].x + u, run[i].y + v}; });
    }
    return run;
}

} // namespace cv::warpcv::device

// SPDX-License-Identifier: Apache-2.0
// Source positions from a matrix or from maps, rounded at the same points as in cv::cuda.
#pragma once

#include "device/core/array.cuh"
#include "device/core/rounding.cuh"
#include "device/sampling/gather_args.hpp"

namespace cv::warpcv::device {

struct Position {
    float x, y;
};

/// The bits of kSignedWholeFloats.
constexpr int kFloorBias = kWholeFloatsBits + (1 << 22);

/// floor(position) + kFloorBias. A huge position or NaN gives a value at least 2^22 from the bias.
__device__ __forceinline__ int biasedFloor(float position)
{
    return __float_as_int(__fadd_rd(position, kSignedWholeFloats));
}

__device__ __forceinline__ float fractionOf(float position)
{
    return position - (__fadd_rd(position, kSignedWholeFloats) - kSignedWholeFloats);
}

__device__ __forceinline__ float rowTimes(const float* row, float x, float y)
{
    return __fadd_rn(fmaf(row[0], x, __fmul_rn(row[1], y)), row[2]);
}

__device__ __forceinline__ Position affinePosition(const float* matrix, float x, float y)
{
    return {rowTimes(matrix, x, y), rowTimes(matrix + 3, x, y)};
}

/// On the horizon, where w is 0, the position is NaN.
__device__ __forceinline__ Position dividedBy(Position scaled, float w)
{
    // This is the Newton iteration of a division, without its branch for subnormal values.
    const float guess = quickReciprocal(w);
    const float inverse = fmaf(guess, fmaf(-w, guess, 1.F), guess);
    return {__fmul_rn(scaled.x, inverse), __fmul_rn(scaled.y, inverse)};
}

/// The source positions of the pixels at columns `xs` of row `y`.
template <int Count>
__device__ __forceinline__ Array<Position, Count>
matrixPositions(const Positions& positions, const Array<float, Count>& xs, float y)
{
    Array<Position, Count> run;
#pragma unroll
    for (int i = 0; i < Count; ++i)
        run[i] = affinePosition(positions.matrix, xs[i], y);
    if (positions.kind == Positions::Kind::Perspective) {
#pragma unroll
        for (int i = 0; i < Count; ++i)
            run[i] = dividedBy(run[i], rowTimes(positions.matrix + 6, xs[i], y));
    }
    return run;
}

__device__ __forceinline__ Position readFixedPointMaps(const Positions& positions, int x, int y)
{
    using Coding = Positions::Coding;
    const uint8_t* row = positions.maps[0].row(y);
    const int16_t whole[] = {loadAt<int16_t>(row, 2 * x), loadAt<int16_t>(row, 2 * x + 1)};
    const uint32_t steps =
        positions.coding == Coding::Whole ? 0 : loadAt<uint16_t>(positions.maps[1].row(y), x);
    const auto position = [&](int axis) {
        const uint32_t step = steps >> 5 * axis & 31;
        const uint32_t kept = positions.coding == Coding::RoundedFractions ? (step & 16) * 2 : step;
        return static_cast<float>(whole[axis] * 32 + static_cast<int>(kept)) * (1.F / 32);
    };
    return {position(0), position(1)};
}

__device__ __forceinline__ Position readMaps(const Positions& positions, int x, int y)
{
    if (positions.coding != Positions::Coding::Floats)
        return readFixedPointMaps(positions, x, y);
    const auto offset = static_cast<uint32_t>(x * positions.mapStride);
    return {load<float>(positions.maps[0].row(y) + offset),
            load<float>(positions.maps[1].row(y) + offset)};
}

__device__ __forceinline__ Position offsetBy(Position at, int x, int y)
{
    return {at.x + static_cast<float>(x), at.y + static_cast<float>(y)};
}

__device__ __forceinline__ Position positionAt(const Positions& positions, int x, int y)
{
    if (positions.kind != Positions::Kind::Maps)
        return matrixPositions<1>(positions, {static_cast<float>(x)}, static_cast<float>(y))[0];
    const Position read = readMaps(positions, x, y);
    return positions.relative ? offsetBy(read, x, y) : read;
}

} // namespace cv::warpcv::device

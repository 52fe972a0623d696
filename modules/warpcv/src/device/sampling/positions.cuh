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

/// An entry of fixed-point maps. Nothing waits for its loads until position() is called.
class FixedPointEntry {
    using Coding = Positions::Coding;

public:
    __device__ FixedPointEntry(const Positions& positions, int x, int y)
        : whole_{loadAt<int16_t>(positions.maps[0].row(y), 2 * x),
                 loadAt<int16_t>(positions.maps[0].row(y), 2 * x + 1)},
          steps_(positions.coding == Coding::Whole ? 0
                                                   : loadAt<uint16_t>(positions.maps[1].row(y), x))
    {
    }

    __device__ Position position(Coding coding) const
    {
        const auto along = [&](int axis) {
            const int steps = stepsAlong(axis);
            return static_cast<float>(coding == Coding::RoundedFractions ? (steps + 16) & ~31
                                                                         : steps) *
                   (1.F / 32);
        };
        return {along(0), along(1)};
    }

    /// In 32nds of a pixel.
    __device__ int stepsAlong(int axis) const
    {
        return whole_[axis] * 32 + (steps_ >> 5 * axis & 31);
    }

private:
    int whole_[2];
    int steps_;
};

__device__ __forceinline__ Position readMaps(const Positions& positions, int x, int y)
{
    if (positions.coding != Positions::Coding::Floats)
        return FixedPointEntry(positions, x, y).position(positions.coding);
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

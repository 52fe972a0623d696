// SPDX-License-Identifier: Apache-2.0
// Maps a pixel of the image to the cells of a network's output, and interpolates between them. A
// cell is one position in the output's planes.
#pragma once

#include "inference/postprocess/values.cuh"

namespace cv::warpcv::device {

/// Two neighbouring cells along an axis. They are the same cell if the position is exactly on it,
/// or beyond the outermost one.
struct CellPair {
    int first, second;
    float fraction;
    bool covered; ///< Whether the blob covered the position.
};

/// Linear interpolation. A cell of weight 0 is skipped, so that infinity does not give NaN.
__device__ __forceinline__ float mix(float a, float b, float fraction)
{
    return fraction == 0 ? a : fmaf(b, fraction, __fmul_rn(a, 1 - fraction));
}

struct Footprint {
    CellPair across, down;

    __device__ bool isCovered() const { return across.covered && down.covered; }
    __device__ bool isOnACell() const { return across.fraction == 0 && down.fraction == 0; }

    /// Bilinear interpolation.
    template <class CellValue>
    __device__ float blend(CellValue value) const
    {
        const float cells[] = {value(across.first, down.first), value(across.second, down.first),
                               value(across.first, down.second), value(across.second, down.second)};
        return mix(mix(cells[0], cells[1], across.fraction),
                   mix(cells[2], cells[3], across.fraction), down.fraction);
    }
};

/// The cells around the position `at` along an axis.
__device__ __forceinline__ CellPair cellsAround(const detail::BackProjection& image, int axis,
                                                float at, bool nearest)
{
    const float inside =
        fminf(fmaxf(nearest ? floorf(at + 0.5F) : at, static_cast<float>(image.first[axis])),
              static_cast<float>(image.last[axis]));
    const float fraction = inside - floorf(inside);
    const int first = __float2int_rd(inside);
    return {first, first + static_cast<int>(fraction > 0), fraction,
            at >= image.low[axis] && at <= image.high[axis]};
}

__device__ __forceinline__ Footprint footprintOf(const detail::BackProjection& image, int x, int y,
                                                 bool nearest)
{
    const float* m = image.toCells;
    const auto row = [=](int i) {
        return fmaf(m[3 * i], static_cast<float>(x),
                    fmaf(m[3 * i + 1], static_cast<float>(y), m[3 * i + 2]));
    };
    const float scale = row(2) == 1 ? 1 : __frcp_rn(row(2));
    return {cellsAround(image, 0, __fmul_rn(row(0), scale), nearest),
            cellsAround(image, 1, __fmul_rn(row(1), scale), nearest)};
}

/// One axis of footprintOf(), if the projection is upright.
__device__ __forceinline__ CellPair cellsAlong(const detail::BackProjection& image, int axis,
                                               int pixel, bool nearest)
{
    const float* m = image.toCells + 3 * axis;
    return cellsAround(image, axis, fmaf(m[axis], static_cast<float>(pixel), m[2]), nearest);
}

__device__ __forceinline__ const uint8_t* cellOf(const detail::Cells& cells, const uint8_t* plane,
                                                 unsigned x, unsigned y)
{
    return plane + (y * cells.rowStep + x * cells.cellStep);
}

} // namespace cv::warpcv::device

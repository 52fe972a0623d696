// SPDX-License-Identifier: Apache-2.0
// Samples an image through a matrix, from any format, as cv::warpAffine and cv::warpPerspective do:
// at positions rounded to 1/32 of a pixel.
#pragma once

#include "device/sampling/cpu_taps.cuh"
#include "inference/blob/kernels/general_tile.cuh"
#include "inference/blob/kernels/region_geometry.hpp"

namespace cv::warpcv::device {

/// The source positions of a tile's pixels. Most of the work in double is done once per tile.
class WarpPositions {
public:
    /// The block's first warp must call this or tabulateProjected(), and a barrier must follow.
    __device__ void tabulateAffine(const Homography& toImage, TileCorner corner)
    {
        const auto inFixedPoint = [](double term) {
            return static_cast<int64_t>(rint(fmin(fmax(term * (1 << kTermBits), -0x1p60), 0x1p60)));
        };
#pragma unroll
        for (int axis = 0; axis < 2; ++axis) {
            const double* m = toImage.m + 3 * axis;
            terms_[axis][threadX()] = inFixedPoint(__dmul_rn(m[0], corner.x + threadX()));
            terms_[axis][kMatrixTileSide + threadX()] =
                inFixedPoint(__dadd_rn(__dmul_rn(m[1], corner.y + threadX()), m[2]));
        }
    }

    __device__ void tabulateProjected(const Homography& toImage, TileCorner corner, Extent image,
                                      Extent blob)
    {
        // The CPU works in blocks of about 1,024 pixels, and up to 16 rows.
        const int x = corner.x + threadX();
        const int inBlock = x % (1024 / min(blob.height, 16));
#pragma unroll
        for (int k = 0; k < 3; ++k) {
            const double* m = toImage.m + 3 * k;
            products_[k][threadX()] = {__dmul_rn(m[0], x - inBlock), __dmul_rn(m[0], inBlock)};
            products_[k][kMatrixTileSide + threadX()] = {__dmul_rn(m[1], corner.y + threadX()),
                                                         m[2]};
        }
        if (threadX() == 0)
            rebase(toImage.m, corner, image);
    }

    /// The source position, along one axis, of this thread's pixel in the given row of the tile.
    __device__ Split at(int axis, int row, bool affine, bool nearest) const
    {
        const int bits = nearest ? 0 : kFractionBits;
        const int64_t position =
            affine ? affinePosition(axis, row, bits) : projectedPosition(axis, row, bits);
        constexpr int64_t kFar = INT_MAX - 4;
        return {static_cast<int>(max(min(position >> bits, kFar), -kFar)),
                static_cast<float>(static_cast<int>(position) & ((1 << bits) - 1)) /
                    (1 << kFractionBits)};
    }

private:
    static constexpr int kTermBits = 10;
    static constexpr int kFractionBits = 5;

    /// The two terms that a column or a row adds to a homogeneous coordinate. They are kept apart
    /// so that they can be added in the CPU's order.
    struct Products {
        double early, late;
    };

    /// Makes the matrix relative to a source pixel near the tile, so that floats are precise
    /// enough.
    __device__ void rebase(const double* m, TileCorner corner, Extent image)
    {
        const auto atCorner = [=](int row) {
            return m[3 * row] * corner.x + m[3 * row + 1] * corner.y + m[3 * row + 2];
        };
#pragma unroll
        for (int row = 0; row < 3; ++row) {
            const double length = row == 0 ? image.width : image.height;
            // The base is even, so that ties round to even as they would without it.
            const double base =
                row == 2 ? 0 : 2 * floor(fmin(fmax(atCorner(row) / atCorner(2), 0.0), length) / 2);
            rebased_[row] = {static_cast<float>(m[3 * row] - base * m[6]),
                             static_cast<float>(m[3 * row + 1] - base * m[7]),
                             static_cast<float>(atCorner(row) - base * atCorner(2)),
                             static_cast<int>(base)};
        }
    }

    __device__ int64_t affinePosition(int axis, int row, int bits) const
    {
        const int dropped = kTermBits - bits;
        return (terms_[axis][threadX()] + terms_[axis][kMatrixTileSide + row] +
                (1 << (dropped - 1))) >>
               dropped;
    }

    __device__ int64_t projectedPosition(int axis, int row, int bits) const
    {
        const auto evaluate = [=](const Linear& linear) {
            return fmaf(linear.perColumn, static_cast<float>(threadX()),
                        fmaf(linear.perRow, static_cast<float>(row), linear.atCorner));
        };
        const float offset = __fdiv_rn(evaluate(rebased_[axis]), evaluate(rebased_[2]));
        const float position =
            fminf(fmaxf(offset, -0x1p40F), 0x1p40F) * static_cast<float>(1 << bits);
        // Only a few positions in a thousand are so near a tie that they need doubles.
        if (0.5F - fabsf(position - rintf(position)) < (fabsf(position) + 1024) * 0x1p-20F)
            return positionInDouble(axis, row, bits);
        return (int64_t{rebased_[axis].base} << bits) + static_cast<int64_t>(rintf(position));
    }

    /// Rounds exactly as cv::warpPerspective does.
    __device__ __attribute__((noinline)) int64_t positionInDouble(int axis, int row, int bits) const
    {
        const auto evaluate = [&](const Products* products) {
            const Products& across = products[threadX()];
            const Products& down = products[kMatrixTileSide + row];
            return across.early + down.early + down.late + across.late;
        };
        const double position = evaluate(products_[axis]) * ((1 << bits) / evaluate(products_[2]));
        return static_cast<int64_t>(rint(fmin(fmax(position, -0x1p45), 0x1p45)));
    }

    struct alignas(16) Linear {
        float perColumn, perRow, atCorner;
        int base;
    };

    int64_t terms_[2][2 * kMatrixTileSide]; ///< The columns' affine terms, followed by the rows'.
    Linear rebased_[3];
    Products products_[3][2 * kMatrixTileSide]; ///< In the order of terms_.
};

class WarpSampler {
public:
    __device__ WarpSampler(const ResampleJob& job, const PlanarSource& source,
                           const Outside& outside)
        : job_(job), source_(source), outside_(outside)
    {
    }

    __device__ Resized operator()(Split x, Split y) const
    {
        if (job_.interpolation == Interpolation::Linear)
            return linear(x, y);
        Resized resized{};
        visitReader(job_, source_, [&](const auto& read) {
            if (job_.interpolation == Interpolation::Nearest)
                resized = this->sum<1>(read, {x.whole, {1.F}}, {y.whole, {1.F}}, 0);
            else
                resized = this->sum(read, CpuCubic::tapsAt(x), CpuCubic::tapsAt(y), 0);
        });
        return resized;
    }

    __device__ Resized linear(Split x, Split y) const
    {
        Resized resized{};
        visitReader(job_, source_, [&](const auto& read) {
            resized = this->sum(read, twoTaps(x, 0, false), twoTaps(y, 0, false), tieBreak());
        });
        return resized;
    }

private:
    /// An 8-bit sum is an exact multiple of 1/1024, and the CPU rounds ties up.
    __device__ float tieBreak() const
    {
        return job_.rounds && job_.format.depth == DEPTH_8U ? 0x1p-11F : 0.F;
    }

    template <int Count, class Reader>
    __device__ Resized sum(const Reader& read, const FixedTaps<float, Count>& across,
                           FixedTaps<float, Count> down, float start) const
    {
        if (outside_.border == Border::Constant &&
            (across.last() < 0 || across.first >= source_.cols || down.last() < 0 ||
             down.first >= source_.rows))
            return {{}, true};
        int columns[Count];
#pragma unroll
        for (int k = 0; k < Count; ++k)
            columns[k] = borderIndex(outside_.border, across.first + k, source_.cols);
        Pixel<kMaxChannels> total{start, start, start, start};
        constexpr int kRowsInFlight = Count == 2 ? 2 : 1;
#pragma unroll 1
        for (int first = 0; first < Count; first += kRowsInFlight) {
            int rows[kRowsInFlight];
#pragma unroll
            for (int j = 0; j < kRowsInFlight; ++j)
                rows[j] = borderIndex(outside_.border, down.first + first + j, source_.rows);
            readGrid(read, outside_, rows, columns, [&](int j, int k, const auto& pixel) {
                add(total, pixel, __fmul_rn(down.weights[j], across.weights[k]));
            });
            // The weights are shifted down, because a dynamic index would move them to local
            // memory.
#pragma unroll
            for (int j = kRowsInFlight; j < Count; ++j)
                down.weights[j - kRowsInFlight] = down.weights[j];
        }
#pragma unroll
        for (float& value : total.channel)
            value = inSourceDepth(job_, value);
        return {total, false};
    }

    template <class Value>
    __device__ static void add(Pixel<kMaxChannels>& total, const Quartet<Value>& tap, float weight)
    {
#pragma unroll
        for (int c = 0; c < kMaxChannels; ++c)
            total.channel[c] =
                multiplyThenAdd(static_cast<float>(tap[c]), weight, total.channel[c]);
    }

    const ResampleJob& job_;
    const PlanarSource& source_;
    const Outside& outside_;
};

} // namespace cv::warpcv::device

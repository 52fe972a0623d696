// SPDX-License-Identifier: Apache-2.0
// cv::resize's interpolations, for resize_tile.cuh. Each operation rounds as it does on the CPU, so
// no multiplication and addition may be fused.
#pragma once

#include "device/sampling/cpu_taps.cuh"
#include "device/sampling/cuda_interpolation.cuh"
#include "device/sampling/taps.cuh"

namespace cv::warpcv::device {

struct CpuLanczos {
    __device__ static FixedTaps<float, 8> taps(const ResizeAxis& axis, int i, bool /*isColumn*/)
    {
        constexpr double kQuarterPi = 0.78539816339744830962;
        constexpr double kRootHalf = 0.70710678118654752440;
        const Split at = split(__double2float_rn(centredPosition(i, axis.scale)));
        const float farthest = at.fraction + 3.F;
        // Each tap's sine and cosine are the previous tap's, rotated by five eighths of a circle.
        double sine = -sinpi(0.25 * farthest);
        double cosine = cospi(0.25 * farthest);
        FixedTaps<float, 8> taps{at.whole - 3, {}};
        float total = 0;
#pragma unroll
        for (int k = 0; k < 8; ++k) {
            const float distance = farthest - static_cast<float>(k);
            const double angle = distance * kQuarterPi;
            taps.weights[k] =
                fabsf(distance) < 1e-6F ? 1e30F : __double2float_rn(sine * inverse(angle * angle));
            total += taps.weights[k];
            const double rotated = -(sine + cosine) * kRootHalf;
            cosine = (sine - cosine) * kRootHalf;
            sine = rotated;
        }
        const float scale = __frcp_rn(total);
        for (float& weight : taps.weights)
            weight = __fmul_rn(weight, scale);
        return taps;
    }

private:
    /// One Newton iteration gives 46 good bits, in a fraction of the code of a division.
    __device__ static double inverse(double value)
    {
        const double guess = quickReciprocal(static_cast<float>(value));
        return guess * (2 - value * guess);
    }
};

/// Every depth but 8U is summed in float.
template <class T, class Shape>
class CpuInterpolation {
public:
    using Element = T;
    using Sum = float;
    using BorderRule = Replicate;
    using Taps = decltype(Shape::taps({}, 0, false));
    static constexpr int kTaps = std::extent_v<decltype(Taps::weights)>;

    __device__ explicit CpuInterpolation(const ResizeJob& job) : job_(job) {}

    __device__ Taps column(int x, int /*channel*/) const
    {
        return Shape::taps(job_.across, x, true);
    }
    __device__ Taps row(int y) const { return Shape::taps(job_.down, y, false); }

    __device__ float across(const T (&elements)[kTaps], const Taps& column) const
    {
        float sum = 0;
#pragma unroll
        for (int k = 0; k < kTaps; ++k)
            sum = multiplyThenAdd(static_cast<float>(elements[k]), column.weights[k], sum);
        return sum;
    }

    __device__ T down(const float (&sums)[kTaps], const Taps& row, const Taps& /*column*/) const
    {
        float sum = 0;
#pragma unroll
        for (int k = kTaps - 1; k >= 0; --k)
            sum = multiplyThenAdd(sums[k], row.weights[k], sum);
        return roundTo<T>(sum);
    }

private:
    const ResizeJob& job_;
};

/// 8U has weights in 11-bit fixed point.
template <class Shape>
class CpuInterpolation<uint8_t, Shape> {
    using FloatTaps = decltype(Shape::taps({}, 0, false));

public:
    using Element = uint8_t;
    using Sum = int;
    using BorderRule = Replicate;
    static constexpr int kTaps = std::extent_v<decltype(FloatTaps::weights)>;
    using Taps = FixedTaps<int, kTaps>;

    struct Column : Taps {
        /// On x86, the cubic's vertical pass computes whole vectors of 8 elements in float, and the
        /// rest of the row in exact integers.
        bool inWholeVector;
    };

    __device__ explicit CpuInterpolation(const ResizeJob& job) : job_(job) {}

    __device__ Column column(int x, int channel) const
    {
        return {toFixedPoint(Shape::taps(job_.across, x, true)),
                x * job_.channels + channel < (job_.dst.cols * job_.channels & -8)};
    }

    __device__ Taps row(int y) const { return toFixedPoint(Shape::taps(job_.down, y, false)); }

    __device__ int across(const uint8_t (&elements)[kTaps], const Taps& column) const
    {
        int sum = 0;
#pragma unroll
        for (int k = 0; k < kTaps; ++k)
            sum += elements[k] * column.weights[k];
        return sum;
    }

    __device__ uint8_t down(const int (&sums)[kTaps], const Taps& row, const Column& column) const
    {
        if constexpr (kTaps == 2) {
            return blendRowSums(narrowRowSum(sums[0]), row.weights[0], narrowRowSum(sums[1]),
                                row.weights[1]);
        } else {
            float rounded = 0;
            int64_t exact = 1 << 21;
#pragma unroll
            for (int k = kTaps - 1; k >= 0; --k) {
                rounded = multiplyThenAdd(static_cast<float>(sums[k]),
                                          static_cast<float>(row.weights[k]), rounded);
                exact += int64_t{sums[k]} * row.weights[k];
            }
            return kTaps == 4 && column.inWholeVector
                       ? roundTo<uint8_t>(rounded * 0x1p-22F)
                       : saturateTo<uint8_t>(static_cast<int>(exact >> 22));
        }
    }

private:
    __device__ static Taps toFixedPoint(const FloatTaps& taps)
    {
        Taps fixed{taps.first, {}};
#pragma unroll
        for (int k = 0; k < kTaps; ++k)
            fixed.weights[k] = fixedPointWeight(taps.weights[k]);
        return fixed;
    }

    const ResizeJob& job_;
};

/// INTER_LINEAR_EXACT: weights with as many fraction bits as an element has, and one rounding.
template <class T>
class ExactLinear {
    static constexpr int kBits = 8 * sizeof(T);

public:
    using Element = T;
    using Sum = std::conditional_t<sizeof(T) == 1, int, int64_t>;
    using BorderRule = Replicate;
    using Taps = FixedTaps<int, 2>;
    static constexpr int kTaps = 2;

    __device__ explicit ExactLinear(const ResizeJob& job) : job_(job) {}

    __device__ Taps column(int x, int /*channel*/) const { return taps(job_.across, x); }
    __device__ Taps row(int y) const { return taps(job_.down, y); }

    __device__ Sum across(const T (&elements)[2], const Taps& column) const
    {
        return Sum{elements[0]} * column.weights[0] + Sum{elements[1]} * column.weights[1];
    }

    __device__ T down(const Sum (&sums)[2], const Taps& row, const Taps& /*column*/) const
    {
        constexpr Sum kHalf = Sum{1} << (2 * kBits - 1);
        return static_cast<T>((sums[0] * row.weights[0] + sums[1] * row.weights[1] + kHalf) >>
                              2 * kBits);
    }

private:
    __device__ static Taps taps(const ResizeAxis& axis, int i)
    {
        const double position = centredPosition(i, axis.scale);
        const int first = __double2int_rd(position);
        const int second = __double2int_rn((position - first) * (1 << kBits));
        return {first, {(1 << kBits) - second, second}};
    }

    const ResizeJob& job_;
};

} // namespace cv::warpcv::device

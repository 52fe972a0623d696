// SPDX-License-Identifier: Apache-2.0
// The three rules for picking a nearest pixel, as filters for device/separable.cuh.
#pragma once

#include "warping/stock_filters.cuh"

namespace cv::warpcv::device {

/// Copies bits, so T need only have the right size.
template <class T, class Rule>
class NearestFilter {
public:
    using Element = T;
    using Sum = T;
    using BorderRule = Replicate;
    using Taps = FixedTaps<int, 1>;
    static constexpr int kTaps = 1;

    __device__ explicit NearestFilter(const SeparableJob& job) : job_(job) {}

    __device__ Taps column(int x, int /*channel*/) const
    {
        return {Rule::pick(job_.across, x), {}};
    }
    __device__ Taps row(int y) const { return {Rule::pick(job_.down, y), {}}; }
    __device__ T across(const T (&elements)[1], const Taps& /*column*/) const
    {
        return elements[0];
    }

    __device__ T down(const T (&sums)[1], const Taps& /*row*/, const Taps& /*column*/) const
    {
        return sums[0];
    }

private:
    const SeparableJob& job_;
};

struct StockNearest {
    __device__ static int pick(const ResizeAxis& axis, int i)
    {
        return __float2int_rd(stockPosition(axis, i));
    }
};

struct CpuNearest {
    __device__ static int pick(const ResizeAxis& axis, int i)
    {
        return __double2int_rd(__dmul_rn(i, axis.scale));
    }
};

/// Pixel centres, in 16-bit fixed point. The host has rounded the scale to that.
struct ExactNearest {
    __device__ static int pick(const ResizeAxis& axis, int i)
    {
        const auto step = static_cast<int64_t>(axis.scale * 0x1p16);
        return static_cast<int>((step * i + step / 2 - axis.length % 2) >> 16);
    }
};

} // namespace cv::warpcv::device

// SPDX-License-Identifier: Apache-2.0
// The three nearest-neighbour rules, as interpolations for resize_tile.cuh.
#pragma once

#include "device/sampling/cuda_interpolation.cuh"

namespace cv::warpcv::device {

/// Copies bits, so T need only have the right size.
template <class T, class Rule>
class NearestInterpolation {
public:
    using Element = T;
    using Sum = T;
    using BorderRule = Replicate;
    using Taps = FixedTaps<int, 1>;
    static constexpr int kTaps = 1;

    __device__ explicit NearestInterpolation(const ResizeJob& job) : job_(job) {}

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
    const ResizeJob& job_;
};

struct CudaNearest {
    __device__ static int pick(const ResizeAxis& axis, int i)
    {
        return __float2int_rd(cudaPosition(axis, i));
    }
};

struct CpuNearest {
    __device__ static int pick(const ResizeAxis& axis, int i)
    {
        return __double2int_rd(__dmul_rn(i, axis.scale));
    }
};

/// INTER_NEAREST_EXACT maps pixel centres in 16-bit fixed point, to which the host has rounded the
/// scale.
struct ExactNearest {
    __device__ static int pick(const ResizeAxis& axis, int i)
    {
        const auto fixedScale = static_cast<int64_t>(axis.scale * 0x1p16);
        return static_cast<int>((fixedScale * i + fixedScale / 2 - axis.length % 2) >> 16);
    }
};

} // namespace cv::warpcv::device

// SPDX-License-Identifier: Apache-2.0
// cv::resize's 8-bit interpolation, exact and tuned. For 11-bit weights a (across) and b (down):
//
//     h     = (a0 * p0 + a1 * p1) >> 4                              for each of the two rows
//     value = ((b0 * h0 >> 16) + (b1 * h1 >> 16) + 2) >> 2
//
// The second line runs on the float pipes: see subnormal.cuh.
#pragma once

#include "device/core/rounding.cuh"
#include "device/core/subnormal.cuh"
#include "device/sampling/taps.cuh"

namespace cv::warpcv::device {

/// What the 8-bit samplers share. Each computes h in its own way.
struct ByteBlend {
    __device__ static Taps row(Taps taps)
    {
        taps.firstWeight = rintf(taps.firstWeight * kFixedPointOne) * 0x1p-16F;
        taps.secondWeight = rintf(taps.secondWeight * kFixedPointOne) * 0x1p-16F;
        return taps;
    }

    /// Takes a mean and scale that the host has adjusted by kByteUnit.
    __device__ static float normalise(float value, float mean, float scale)
    {
        return __fmul_rn(scaleAndSubtract(value, mean), scale);
    }

    template <int Channels>
    __device__ static Pixel<Channels> blendDown(const Pixel<Channels>& top,
                                                const Pixel<Channels>& bottom, const Taps& row)
    {
        Pixel<Channels> blended;
#pragma unroll
        for (int c = 0; c < Channels; ++c) {
            float sum = floorMultiplyAdd(top.channel[c], row.firstWeight, __uint_as_float(2));
            sum = floorMultiplyAdd(bottom.channel[c], row.secondWeight, sum);
            blended.channel[c] = floorMultiplyAdd(sum, 0.25F, 0.F);
        }
        return blended;
    }
};

} // namespace cv::warpcv::device

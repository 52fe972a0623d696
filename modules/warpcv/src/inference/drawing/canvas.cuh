// SPDX-License-Identifier: Apache-2.0
// Reads and writes a frame's pixels in its own components, whether those are BGR or YUV.
#pragma once

#include "device/core/rounding.cuh"
#include "device/pointwise/yuv.cuh"
#include "inference/drawing/drawing_launch.hpp"

namespace cv::warpcv::device {

using Color = Array<float, 3>;

/// The pixels from (left, top) up to, but not including, (right, bottom).
struct Bounds {
    int left, top, right, bottom;

    __device__ bool meets(const Bounds& other) const
    {
        return max(left, other.left) < min(right, other.right) &&
               max(top, other.top) < min(bottom, other.bottom);
    }

    __device__ bool holds(int x, int y) const
    {
        return x >= left && x < right && y >= top && y < bottom;
    }

    /// The pixels that a rectangle touches. Its edges must not be NaN.
    __device__ static Bounds around(float left, float top, float right, float bottom)
    {
        return {__float2int_rd(limited(left)), __float2int_rd(limited(top)),
                -__float2int_rd(-limited(right)), -__float2int_rd(-limited(bottom))};
    }

    __device__ static float limited(float coordinate)
    {
        constexpr float kLimit = 2.F * detail::kMaxCanvasSide;
        return fminf(fmaxf(coordinate, -kLimit), kLimit);
    }
};

class CanvasAccess {
public:
    using Samples = Array<uint32_t, 3>;

    __device__ CanvasAccess(const detail::Canvas& canvas, const detail::CanvasFormat& format)
        : canvas_(canvas), format_(format)
    {
    }

    __device__ Bounds bounds() const { return {0, 0, canvas_.cols, canvas_.rows}; }
    __device__ bool isSubsampled() const { return format_.chromaBytes != 0; }

    /// Nothing waits for the loads until decode() is called.
    __device__ Samples fetch(int x, int y) const
    {
        Samples samples{};
#pragma unroll
        for (int c = 0; c < 3; ++c) {
            const uint8_t* sample = addressOf(c, x, y);
            if (format_.tenBits)
                samples[c] = load<uint16_t>(sample);
            if (!format_.tenBits && c < format_.components)
                samples[c] = load<uint8_t>(sample);
        }
        return samples;
    }

    __device__ Color decode(const Samples& samples) const
    {
        const int shift = format_.tenBits ? kP010Shift : 0;
        return {wholeToFloat(samples[0] >> shift), wholeToFloat(samples[1] >> shift),
                wholeToFloat(samples[2] >> shift)};
    }

    /// The value must be within the component's range.
    __device__ void write(int component, int x, int y, float value) const
    {
        if (component >= format_.components)
            return;
        const uint32_t level = __float_as_uint(__fadd_rn(value, kWholeFloats));
        if (format_.tenBits)
            store(addressOf(component, x, y), static_cast<uint16_t>(level << kP010Shift));
        else
            store(addressOf(component, x, y), static_cast<uint8_t>(level));
    }

private:
    __device__ uint8_t* addressOf(int component, unsigned x, unsigned y) const
    {
        const bool isChroma = component != 0 && isSubsampled();
        const int shift = isChroma ? 1 : 0;
        return canvas_.starts[component] +
               (y >> shift) * (isChroma ? canvas_.chromaStep : canvas_.step) +
               (x >> shift) * (isChroma ? format_.chromaBytes : format_.pixelBytes);
    }

    const detail::Canvas& canvas_;
    const detail::CanvasFormat& format_;
};

} // namespace cv::warpcv::device

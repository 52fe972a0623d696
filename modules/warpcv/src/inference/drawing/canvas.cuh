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
    __device__ CanvasAccess(const detail::Canvas& canvas, const detail::CanvasFormat& format)
        : canvas_(canvas), format_(format)
    {
    }

    __device__ Bounds bounds() const { return {0, 0, canvas_.cols, canvas_.rows}; }
    __device__ bool isSubsampled() const { return format_.chromaBytes != 0; }

    __device__ Color read(int x, int y) const
    {
        Color color{};
#pragma unroll
        for (int c = 0; c < 3; ++c) {
            if (c >= format_.components)
                break;
            const uint8_t* sample = addressOf(c, x, y);
            color[c] = wholeToFloat(format_.tenBits ? load<uint16_t>(sample) >> kP010Shift
                                                    : load<uint8_t>(sample));
        }
        return color;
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
        if (component != 0 && isSubsampled())
            return canvas_.starts[component] + y / 2 * canvas_.chromaStep +
                   x / 2 * format_.chromaBytes;
        return canvas_.starts[component] + y * canvas_.step + x * format_.pixelBytes;
    }

    const detail::Canvas& canvas_;
    const detail::CanvasFormat& format_;
};

} // namespace cv::warpcv::device

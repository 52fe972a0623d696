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

enum class CanvasKind { Interleaved, Yuv, P010 };

/// The bytes of an interleaved pixel, or the Y, U and V of one.
using Samples = Array<uint32_t, 3>;

template <CanvasKind Kind>
class CanvasAccess {
    using Sample = std::conditional_t<Kind == CanvasKind::P010, uint16_t, uint8_t>;
    static constexpr int kShift = Kind == CanvasKind::P010 ? kP010Shift : 0;

public:
    static constexpr bool kIsYuv = Kind != CanvasKind::Interleaved;

    __device__ CanvasAccess(const detail::Canvas& canvas, const detail::CanvasFormat& format)
        : canvas_(canvas), format_(format)
    {
    }

    /// The address of a component of the pixel at (x + dx, y + dy). The offsets may not lead to
    /// another chroma sample.
    __device__ uint8_t* addressOf(int component, unsigned x, unsigned y, int dx = 0,
                                  int dy = 0) const
    {
        if (kIsYuv && component != 0)
            return canvas_.starts[component] + y / 2 * canvas_.chromaStep +
                   x / 2 * format_.chromaBytes;
        const unsigned pixelBytes = kIsYuv ? sizeof(Sample) : format_.pixelBytes;
        return canvas_.starts[0] + y * canvas_.step + x * pixelBytes + dy * canvas_.step +
               dx * pixelBytes + component;
    }

    __device__ bool has(int component) const
    {
        return kIsYuv || component == 0 || format_.components > 1;
    }

    /// Nothing waits for the load until levelOf() is called.
    __device__ static uint32_t fetch(const uint8_t* address) { return load<Sample>(address); }
    __device__ static uint32_t levelOf(uint32_t fetched) { return fetched >> kShift; }

    /// The value must be within the component's range.
    __device__ static void write(uint8_t* address, float value)
    {
        const uint32_t level = __float_as_uint(__fadd_rn(value, kWholeFloats));
        store(address, static_cast<Sample>(level << kShift));
    }

private:
    const detail::Canvas& canvas_;
    const detail::CanvasFormat& format_;
};

/// Calls `visit` with the CanvasAccess of the block's frame.
template <class Visit>
__device__ __forceinline__ void visitCanvas(const detail::Scene& scene, Visit visit)
{
    const detail::Canvas& canvas = scene.canvases[blockIdx.z];
    if (scene.format.chromaBytes == 0)
        visit(CanvasAccess<CanvasKind::Interleaved>(canvas, scene.format));
    else if (scene.format.tenBits)
        visit(CanvasAccess<CanvasKind::P010>(canvas, scene.format));
    else
        visit(CanvasAccess<CanvasKind::Yuv>(canvas, scene.format));
}

} // namespace cv::warpcv::device

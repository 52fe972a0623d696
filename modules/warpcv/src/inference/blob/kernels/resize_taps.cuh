// SPDX-License-Identifier: Apache-2.0
// One representation for the taps of every interpolation that the blob calls support.
#pragma once

#include "device/sampling/cpu_taps.cuh"
#include "device/sampling/taps.cuh"
#include "inference/blob/kernels/pillow_window.cuh"

#include <cfloat>

namespace cv::warpcv::device {

/// The algorithm that an Interpolation selects at one image's scale.
enum class ResizeMethod {
    Nearest,
    Linear,
    GrowingArea,
    Cubic,
    Area,
    BlockMean,
    PillowLinear,
    PillowCubic
};

/// Chooses as cv::resize does.
__device__ __forceinline__ ResizeMethod resizeMethodFor(Interpolation interpolation, double scaleX,
                                                        double scaleY)
{
    const auto isWhole = [](double scale) { return fabs(scale - rint(scale)) < DBL_EPSILON; };
    if (interpolation == Interpolation::Nearest || (scaleX == 1 && scaleY == 1))
        return ResizeMethod::Nearest;
    switch (interpolation) {
    case Interpolation::Linear:
        return scaleX == 2 && scaleY == 2 ? ResizeMethod::BlockMean : ResizeMethod::Linear;
    case Interpolation::Cubic:
        return ResizeMethod::Cubic;
    case Interpolation::Area:
        if (scaleX < 1 || scaleY < 1)
            return ResizeMethod::GrowingArea;
        return isWhole(scaleX) && isWhole(scaleY) ? ResizeMethod::BlockMean : ResizeMethod::Area;
    case Interpolation::PillowLinear:
        return ResizeMethod::PillowLinear;
    default:
        return ResizeMethod::PillowCubic;
    }
}

__device__ __forceinline__ bool isPillow(ResizeMethod method)
{
    return method >= ResizeMethod::PillowLinear;
}

/// Whether the number of taps grows with the downscaling factor.
__device__ __forceinline__ bool hasWideWindows(ResizeMethod method)
{
    return method >= ResizeMethod::Area;
}

/// One axis of a resize.
struct TapAxis {
    double scale;
    int length, outputs;
    ResizeMethod method;
    bool bytes; ///< Whether the result is rounded to 8 bits.

    __device__ PillowAxis forPillow() const
    {
        return {length, outputs, method == ResizeMethod::PillowCubic, bytes};
    }

    /// Whether the sums must be in integers. The other methods are bit-exact in float.
    __device__ bool needsIntegerSums() const
    {
        return bytes && (method <= ResizeMethod::GrowingArea || isPillow(method));
    }
};

/// The taps of one output column or row: the pixels [first(), end()), which may lie outside the
/// image.
class ResizeTaps {
public:
    /// Computes the taps of output `i`.
    __device__ void set(const TapAxis& along, int i, bool isColumn)
    {
        const ResizeMethod method = along.method;
        ResizeAxis axis{along.scale, 0, 0, along.length, along.outputs};
        if (isPillow(method)) {
            span_ = pillow_.set(along.forPillow(), i);
        } else if (hasWideWindows(method)) {
            const AreaTaps taps =
                method == ResizeMethod::Area ? cpuAreaTaps(axis, i) : blockTaps(axis, i);
            span_ = {taps.first, taps.first + taps.count};
            listed_ = sameBits<Listed>(Array<float, 4>{taps.head, taps.body, taps.tail});
        } else if (method == ResizeMethod::Cubic) {
            list(along, CpuCubic::taps(axis, i, isColumn), 4);
        } else if (method == ResizeMethod::Nearest) {
            list(along, FixedTaps<float, 1>{nearestTaps(i, axis.scale, axis.length).first, {1.F}},
                 1);
        } else {
            if (method == ResizeMethod::GrowingArea) {
                const double ratio = static_cast<double>(axis.outputs) / axis.length;
                axis.inverse = axis.scale == 1 / ratio ? ratio : 1 / axis.scale;
            }
            const FixedTaps<float, 2> taps = method == ResizeMethod::Linear
                                                 ? CpuLinear::taps(axis, i, isColumn)
                                                 : CpuGrowingArea::taps(axis, i, isColumn);
            list(along, taps, taps.weights[1] == 0 ? 1 : 2);
        }
    }

    __device__ int first() const { return span_.first; }
    __device__ int end() const { return span_.end; }
    __device__ int count() const { return span_.end - span_.first; }

    /// Returns the bits of an int for integer sums, and otherwise those of a float. Beyond the last
    /// tap they are 0.
    __device__ uint32_t weight(const TapAxis& along, int k) const
    {
        if (k >= count())
            return 0;
        if (isPillow(along.method)) {
            uint32_t found[1]{};
            pillow_.find(along.forPillow(), span_, first() + k, found);
            return found[0];
        }
        const int ofArea = k == 0 ? 0 : 1 + static_cast<int>(k == count() - 1);
        return listed_[hasWideWindows(along.method) ? ofArea : k];
    }

private:
    using Listed = Array<uint32_t, 4>;

    template <int Count>
    __device__ void list(const TapAxis& along, const FixedTaps<float, Count>& taps, int count)
    {
        span_ = {taps.first, taps.first + count};
#pragma unroll
        for (int k = 0; k < Count; ++k) {
            const int fixed = fixedPointWeight(taps.weights[k]);
            const float weight =
                along.bytes ? static_cast<float>(fixed) / kFixedPointOne : taps.weights[k];
            listed_[k] = along.needsIntegerSums() ? fixed : __float_as_uint(weight);
        }
    }

    PixelSpan span_;
    union {
        PillowWeights pillow_;
        Listed listed_; ///< Each tap's weight, or an area's first, middle and last.
    };
};

} // namespace cv::warpcv::device

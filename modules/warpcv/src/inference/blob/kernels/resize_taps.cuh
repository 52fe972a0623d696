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

/// Whether a rounded 8-bit image must be summed in integers. The other methods are bit-exact in
/// float.
__device__ __forceinline__ bool needsIntegerSums(ResizeMethod method)
{
    return method <= ResizeMethod::GrowingArea || isPillow(method);
}

/// The taps of one output column or row: count() pixels from first() on, which may lie outside the
/// image.
class ResizeTaps {
public:
    /// Computes the taps of output `i`. `bytes` says whether the result is rounded to 8 bits.
    __device__ void set(ResizeMethod method, bool bytes, const ResizeAxis& axis, int i,
                        bool isColumn)
    {
        method_ = method;
        bytes_ = bytes;
        if (isPillow(method)) {
            pillow_ = PillowWindow::at(i, axis.outputs, axis.length, isPillowCubic());
            first_ = pillow_.first();
            count_ = pillow_.end() - first_;
        } else if (method == ResizeMethod::Area || method == ResizeMethod::BlockMean) {
            const AreaTaps taps =
                method == ResizeMethod::Area ? cpuAreaTaps(axis, i) : blockTaps(axis, i);
            take(FixedTaps<float, 3>{taps.first, {taps.head, taps.body, taps.tail}}, taps.count);
        } else if (method == ResizeMethod::Cubic) {
            take(CpuCubic::taps(axis, i, isColumn), 4);
        } else if (method == ResizeMethod::Nearest) {
            take(FixedTaps<float, 1>{nearestTaps(i, axis.scale, axis.length).first, {1.F}}, 1);
        } else {
            const FixedTaps<float, 2> taps = method == ResizeMethod::Linear
                                                 ? CpuLinear::taps(axis, i, isColumn)
                                                 : CpuGrowingArea::taps(axis, i, isColumn);
            take(taps, taps.weights[1] == 0 ? 1 : 2);
        }
    }

    __device__ int first() const { return first_; }
    __device__ int count() const { return count_; }

    /// Returns the bits of an int for integer sums, and otherwise those of a float. It is not
    /// inlined, to keep the tap loops small.
    __device__ __attribute__((noinline)) uint32_t weight(int k) const
    {
        if (isPillow(method_)) {
            return bytes_ ? pillow_.fixedWeight(first_ + k, isPillowCubic())
                          : __float_as_uint(
                                __double2float_rn(pillow_.weight(first_ + k, isPillowCubic())));
        }
        if (method_ == ResizeMethod::Area || method_ == ResizeMethod::BlockMean)
            return __float_as_uint(weights_[k == 0 ? 0 : 1 + static_cast<int>(k == count_ - 1)]);
        if (!bytes_)
            return __float_as_uint(weights_[k]);
        const int fixed = fixedPointWeight(weights_[k]);
        return needsIntegerSums(method_)
                   ? fixed
                   : __float_as_uint(static_cast<float>(fixed) / kFixedPointOne);
    }

private:
    __device__ bool isPillowCubic() const { return method_ == ResizeMethod::PillowCubic; }

    template <int Count>
    __device__ void take(const FixedTaps<float, Count>& taps, int count)
    {
        first_ = taps.first;
        count_ = count;
#pragma unroll
        for (int k = 0; k < Count; ++k)
            weights_[k] = taps.weights[k];
    }

    PillowWindow pillow_;
    float weights_[4];
    int first_, count_;
    ResizeMethod method_;
    bool bytes_;
};

} // namespace cv::warpcv::device

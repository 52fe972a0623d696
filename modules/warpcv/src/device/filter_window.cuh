// SPDX-License-Identifier: Apache-2.0
// The taps of any of the blob calls' filters, in one form.
#pragma once

#include "device/cpu_taps.cuh"
#include "device/pillow_window.cuh"
#include "device/taps.cuh"

#include <cfloat>

namespace cv::warpcv::device {

/// What an Interpolation comes to for one image.
enum class Filter {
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
__device__ __forceinline__ Filter filterFor(Interpolation interpolation, double scaleX,
                                            double scaleY)
{
    const auto isWhole = [](double scale) { return fabs(scale - rint(scale)) < DBL_EPSILON; };
    if (interpolation == Interpolation::Nearest || (scaleX == 1 && scaleY == 1))
        return Filter::Nearest;
    switch (interpolation) {
    case Interpolation::Linear:
        return scaleX == 2 && scaleY == 2 ? Filter::BlockMean : Filter::Linear;
    case Interpolation::Cubic:
        return Filter::Cubic;
    case Interpolation::Area:
        if (scaleX < 1 || scaleY < 1)
            return Filter::GrowingArea;
        return isWhole(scaleX) && isWhole(scaleY) ? Filter::BlockMean : Filter::Area;
    case Interpolation::PillowLinear:
        return Filter::PillowLinear;
    default:
        return Filter::PillowCubic;
    }
}

__device__ __forceinline__ bool isPillow(Filter filter)
{
    return filter >= Filter::PillowLinear;
}

/// Whether a rounded 8-bit image is summed in integers. In float, the others give the same bits.
__device__ __forceinline__ bool needsIntegerSums(Filter filter)
{
    return filter <= Filter::GrowingArea || isPillow(filter);
}

/// `count` pixels from `first` on, which may lie outside the image.
class FilterWindow {
public:
    /// `bytes`: the result is rounded to 8 bits.
    __device__ void set(Filter filter, bool bytes, const ResizeAxis& axis, int i, bool isColumn)
    {
        filter_ = filter;
        bytes_ = bytes;
        if (isPillow(filter)) {
            pillow_ = PillowWindow::at(i, axis.outputs, axis.length, isPillowCubic());
            first_ = pillow_.first();
            count_ = pillow_.end() - first_;
        } else if (filter == Filter::Area || filter == Filter::BlockMean) {
            const AreaTaps taps =
                filter == Filter::Area ? cpuAreaTaps(axis, i) : blockTaps(axis, i);
            take(FixedTaps<float, 3>{taps.first, {taps.head, taps.body, taps.tail}}, taps.count);
        } else if (filter == Filter::Cubic) {
            take(CpuCubic::taps(axis, i, isColumn), 4);
        } else if (filter == Filter::Nearest) {
            take(FixedTaps<float, 1>{nearestTaps(i, axis.scale, axis.length).first, {1.F}}, 1);
        } else {
            const FixedTaps<float, 2> taps = filter == Filter::Linear
                                                 ? CpuLinear::taps(axis, i, isColumn)
                                                 : CpuGrowingArea::taps(axis, i, isColumn);
            take(taps, taps.weights[1] == 0 ? 1 : 2);
        }
    }

    __device__ int first() const { return first_; }
    __device__ int count() const { return count_; }

    /// The bits of an int for integer sums, and otherwise of a float. Kept out of the tap loops.
    __device__ __attribute__((noinline)) uint32_t weight(int k) const
    {
        if (isPillow(filter_)) {
            return bytes_ ? pillow_.fixedWeight(first_ + k, isPillowCubic())
                          : __float_as_uint(
                                __double2float_rn(pillow_.weight(first_ + k, isPillowCubic())));
        }
        if (filter_ == Filter::Area || filter_ == Filter::BlockMean)
            return __float_as_uint(weights_[k == 0 ? 0 : 1 + static_cast<int>(k == count_ - 1)]);
        if (!bytes_)
            return __float_as_uint(weights_[k]);
        const int fixed = fixedPointWeight(weights_[k]);
        return needsIntegerSums(filter_)
                   ? fixed
                   : __float_as_uint(static_cast<float>(fixed) / kFixedPointOne);
    }

private:
    __device__ bool isPillowCubic() const { return filter_ == Filter::PillowCubic; }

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
    Filter filter_;
    bool bytes_;
};

} // namespace cv::warpcv::device

// SPDX-License-Identifier: Apache-2.0
// cv::resize's INTER_AREA where neither axis grows, as filters for device/separable.cuh.
#pragma once

#include "warping/cpu_filters.cuh"

namespace cv::warpcv::device {

template <class T>
struct UnfusedAreaSums {
    using Element = T;
    using BorderRule = Replicate;
    using Taps = AreaTaps;
    static constexpr int kTaps = 0;

    __device__ float add(float sum, T element, float weight) const
    {
        return multiplyThenAdd(static_cast<float>(element), weight, sum);
    }

    __device__ float addRow(float sum, float across, float weight) const
    {
        return multiplyThenAdd(across, weight, sum);
    }
};

template <class T>
class CpuArea : public UnfusedAreaSums<T> {
public:
    __device__ explicit CpuArea(const SeparableJob& job) : job_(job) {}

    __device__ AreaTaps column(int x, int /*channel*/) const { return taps(job_.across, x); }
    __device__ AreaTaps row(int y) const { return taps(job_.down, y); }

    __device__ T finish(float sum, const AreaTaps& /*row*/, const AreaTaps& /*column*/) const
    {
        return roundTo<T>(sum);
    }

private:
    __device__ static AreaTaps taps(const ResizeAxis& axis, int i)
    {
        constexpr double kNegligible = 1e-3;
        const double begin = __dmul_rn(i, axis.scale);
        const double end = __dadd_rn(begin, axis.scale);
        const double size = fmin(axis.scale, axis.length - begin);
        const int wholeEnd = min(__double2int_rd(end), axis.length - 1);
        const int wholeBegin = min(-__double2int_rd(-begin), wholeEnd);
        const bool hasHead = wholeBegin - begin > kNegligible;
        const bool hasTail = end - wholeEnd > kNegligible;

        const float body = __double2float_rn(1 / size);
        const float head = hasHead ? __double2float_rn((wholeBegin - begin) / size) : body;
        const float tail =
            hasTail ? __double2float_rn(fmin(fmin(end - wholeEnd, 1.0), size) / size) : body;
        const int first = wholeBegin - (hasHead ? 1 : 0);
        const int count = max(wholeEnd + (hasTail ? 1 : 0) - first, 1);
        return {first, count, count == 1 && !hasHead ? tail : head, body, tail};
    }

    const SeparableJob& job_;
};

/// Both scales are whole numbers: a plain sum, divided at the end.
template <class T>
class CpuBlockMean : public UnfusedAreaSums<T> {
public:
    __device__ explicit CpuBlockMean(const SeparableJob& job)
        : job_(job), area_(job.across.step * job.down.step), inverseArea_(1.F / area_)
    {
        const bool halving = job.across.step == 2.F && job.down.step == 2.F;
        tieBreak_ = std::is_integral_v<T> && halving && job.channels != 2 ? 0.125F : 0.F;
    }

    __device__ AreaTaps column(int x, int /*channel*/) const { return taps(job_.across, x); }
    __device__ AreaTaps row(int y) const { return taps(job_.down, y); }

    __device__ T finish(float sum, const AreaTaps& row, const AreaTaps& column) const
    {
        const float count = static_cast<float>(row.count) * static_cast<float>(column.count);
        return roundTo<T>(count == area_ ? multiplyThenAdd(sum, inverseArea_, tieBreak_)
                                         : __fdiv_rn(sum, count));
    }

private:
    __device__ static AreaTaps taps(const ResizeAxis& axis, int i)
    {
        const int side = __double2int_rn(axis.scale);
        const int first = min(i * side, axis.length - 1);
        return {first, min(side, axis.length - first), 1.F, 1.F, 1.F};
    }

    const SeparableJob& job_;
    float area_;
    float inverseArea_;
    float tieBreak_; ///< At exactly half size the CPU's ties go up, not to even.
};

} // namespace cv::warpcv::device

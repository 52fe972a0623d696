// SPDX-License-Identifier: Apache-2.0
// cv::resize's INTER_AREA where neither axis grows, as interpolations for resize_tile.cuh.
#pragma once

#include "warping/resize/cpu_interpolation.cuh"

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
    __device__ explicit CpuArea(const ResizeJob& job) : job_(job) {}

    __device__ AreaTaps column(int x, int /*channel*/) const { return cpuAreaTaps(job_.across, x); }
    __device__ AreaTaps row(int y) const { return cpuAreaTaps(job_.down, y); }

    __device__ T finish(float sum, const AreaTaps& /*row*/, const AreaTaps& /*column*/) const
    {
        return roundTo<T>(sum);
    }

private:
    const ResizeJob& job_;
};

/// INTER_AREA when both scales are integers: a plain sum, divided at the end.
template <class T>
class CpuBlockMean : public UnfusedAreaSums<T> {
public:
    __device__ explicit CpuBlockMean(const ResizeJob& job)
        : job_(job), area_(job.across.floatScale * job.down.floatScale), inverseArea_(1.F / area_)
    {
        const bool halving = job.across.floatScale == 2.F && job.down.floatScale == 2.F;
        tieBreak_ = std::is_integral_v<T> && halving && job.channels != 2 ? 0.125F : 0.F;
    }

    __device__ AreaTaps column(int x, int /*channel*/) const { return blockTaps(job_.across, x); }
    __device__ AreaTaps row(int y) const { return blockTaps(job_.down, y); }

    __device__ T finish(float sum, const AreaTaps& row, const AreaTaps& column) const
    {
        const float count = static_cast<float>(row.count) * static_cast<float>(column.count);
        return roundTo<T>(count == area_ ? multiplyThenAdd(sum, inverseArea_, tieBreak_)
                                         : __fdiv_rn(sum, count));
    }

private:
    const ResizeJob& job_;
    float area_;
    float inverseArea_;
    float tieBreak_; ///< At exactly half size, the CPU rounds ties up, not to even.
};

/// CpuBlockMean of bytes, which the CPU sums as integers however large the block.
class CpuByteBlockMean : public CpuBlockMean<uint8_t> {
public:
    using CpuBlockMean::CpuBlockMean;

    __device__ static uint32_t add(uint32_t sum, uint8_t element, float /*weight*/)
    {
        return sum + element;
    }

    __device__ static uint64_t addRow(uint64_t sum, uint32_t across, float /*weight*/)
    {
        return sum + across;
    }

    __device__ uint8_t finish(uint64_t sum, const AreaTaps& row, const AreaTaps& column) const
    {
        return CpuBlockMean::finish(static_cast<float>(sum), row, column);
    }
};

} // namespace cv::warpcv::device

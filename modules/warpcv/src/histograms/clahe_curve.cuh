// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "device/elements.cuh"
#include "histograms/kernels.hpp"

namespace cv::warpcv::detail {

/// From a tile's clipped histogram to its output levels. What the limit cuts off is shared out
/// evenly, and the remainder at even steps, as on the CPU.
class ClaheCurve {
public:
    ClaheCurve() = default;

    /// `kept` is the sum of the clipped histogram.
    __device__ ClaheCurve(const ClaheJob& job, uint32_t kept)
    {
        const auto levels = static_cast<uint32_t>(job.levels);
        const uint32_t area = job.tileCols * job.tileRows;
        forEachLevel_ = (area - kept) / levels;
        remainder_ = (area - kept) % levels;
        step_ = levels / max(remainder_, 1U);
        scale_ = __fdiv_rn(static_cast<float>(levels - 1), static_cast<float>(area));
    }

    /// `upToLevel` is the sum of the clipped histogram up to and with that level.
    template <class T>
    __device__ T at(uint32_t level, uint32_t upToLevel) const
    {
        const uint32_t shared = forEachLevel_ * (level + 1) + min(level / step_ + 1, remainder_);
        return device::roundTo<T>(static_cast<float>(upToLevel + shared) * scale_);
    }

private:
    uint32_t forEachLevel_, remainder_, step_;
    float scale_;
};

} // namespace cv::warpcv::detail

// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "arithm/histograms/histograms_launch.hpp"
#include "device/core/rounding.cuh"

namespace cv::warpcv::detail {

/// Maps a tile's clipped cumulative histogram to its output levels. As on the CPU, the clipped
/// excess is redistributed evenly, and its remainder goes to evenly spaced levels.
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
        spacing_ = levels / max(remainder_, 1U);
        scale_ = __fdiv_rn(static_cast<float>(levels - 1), static_cast<float>(area));
    }

    /// The output for `level`. `upToLevel` is the inclusive prefix sum of the clipped histogram.
    template <class T>
    __device__ T at(uint32_t level, uint32_t upToLevel) const
    {
        const uint32_t redistributed =
            forEachLevel_ * (level + 1) + min(level / spacing_ + 1, remainder_);
        return device::roundTo<T>(static_cast<float>(upToLevel + redistributed) * scale_);
    }

private:
    uint32_t forEachLevel_, remainder_, spacing_;
    float scale_;
};

} // namespace cv::warpcv::detail

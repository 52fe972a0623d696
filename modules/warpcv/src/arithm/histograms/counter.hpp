// SPDX-License-Identifier: Apache-2.0
// Host set-up for the kernels that count an image's levels.
#pragma once

#include "arguments/element_images.hpp"
#include "arithm/histograms/histograms_launch.hpp"
#include "runtime/scratch.hpp"

namespace cv::warpcv::detail {

/// Returns a job that has no workspace. Throws if the image is too large for the kernels' 32-bit
/// indexes and counts.
CountingJob countingJobOf(const Caller& caller, const cuda::GpuMat& image, device::Mask mask = {});

/// The job of counting an 8U image, and the workspace that it needs.
class ByteCounter {
public:
    ByteCounter(const Call& call, const cuda::GpuMat& image, device::Mask mask = {})
        : job_(countingJobOf(call, image, mask)), workspace_(call)
    {
        static_assert(sizeof(uint64_t) * device::kMaxChannels * kByteLevels <=
                      Workspace::kZeroBytes);
        job_.finishedBlocks = reinterpret_cast<unsigned*>(workspace_.data());
        job_.totals = workspace_.zeros();
    }

    const CountingJob& job() const { return job_; }

    /// Device memory for a result of up to a few kilobytes.
    uint8_t* resultMemory() const { return workspace_.data() + 64; }

private:
    CountingJob job_;
    Workspace workspace_;
};

} // namespace cv::warpcv::detail

// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "histograms/kernels.hpp"
#include "runtime/element_images.hpp"
#include "runtime/scratch.hpp"

namespace cv::warpcv::detail {

/// With no workspace. Throws if the image has more runs than a kernel can number.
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

    /// For a result of a few kilobytes.
    uint8_t* room() const { return workspace_.data() + 64; }

private:
    CountingJob job_;
    Workspace workspace_;
};

} // namespace cv::warpcv::detail

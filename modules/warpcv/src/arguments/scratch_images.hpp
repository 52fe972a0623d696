// SPDX-License-Identifier: Apache-2.0
// Intermediate images in scratch memory.
#pragma once

#include "arguments/images.hpp"
#include "runtime/scratch.hpp"

namespace cv::warpcv::detail {

class ScratchImage {
public:
    ScratchImage(const Call& call, Size size, int type, Rows rows = Rows::Pitched)
        : step_(stepOf(call, size, type, rows)), memory_(call, step_ * size.height),
          image_(size, type, memory_.data(), step_)
    {
    }

    const cuda::GpuMat& operator*() const { return image_; }
    const cuda::GpuMat* operator->() const { return &image_; }

    void clear(const Call& call) const
    {
        call.check(cudaMemsetAsync(memory_.data(), 0, step_ * image_.rows, call.stream()));
    }

private:
    static size_t stepOf(const Call& call, Size size, int type, Rows rows)
    {
        constexpr int kCacheLine = 128;
        checkOutputSize(call, size, type);
        const size_t rowBytes = static_cast<size_t>(size.width) * CV_ELEM_SIZE(type);
        return rows == Rows::Continuous || rowBytes < kCacheLine ? rowBytes
                                                                 : alignSize(rowBytes, kCacheLine);
    }

    size_t step_;
    Scratch memory_;
    cuda::GpuMat image_;
};

} // namespace cv::warpcv::detail

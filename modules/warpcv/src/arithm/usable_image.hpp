// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "arithm/element_call.hpp"
#include "runtime/scratch_images.hpp"

namespace cv::warpcv::detail {

/// An image as it is if a kernel can read it so, and otherwise a copy in scratch.
class UsableImage {
public:
    /// `depth` is the copy's.
    UsableImage(const Call& call, const cuda::GpuMat& image, bool needsCopy, int depth)
        : image_(image)
    {
        if (!needsCopy)
            return;
        image_ = *copy_.emplace(call, image.size(), CV_MAKETYPE(depth, image.channels()));
        queueCopy(call, image, image_);
    }

    static UsableImage asFloats(const Call& call, const cuda::GpuMat& image)
    {
        return {call, image, image.depth() != CV_32F, CV_32F};
    }

    const cuda::GpuMat& operator*() const { return image_; }
    const cuda::GpuMat* operator->() const { return &image_; }

private:
    std::optional<ScratchImage> copy_;
    cuda::GpuMat image_;
};

} // namespace cv::warpcv::detail

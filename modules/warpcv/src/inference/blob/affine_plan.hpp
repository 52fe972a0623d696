// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "inference/blob/blob_launch.hpp"
#include "opencv2/warpcv/augment_params.hpp"
#include "opencv2/warpcv/blob_params.hpp"
#include "runtime/tensor.hpp"

namespace cv::warpcv::detail {

/// BlobPlan's counterpart for a batch in which each image has its own affine transform.
class AffinePlan {
public:
    AffinePlan(const Call& call, const ImageView* images, const AffineWarp* warps, size_t count,
               const Image2BlobParams& param);

    const BlobShape& shape() const { return shape_; }

    /// Queues the launches. Throws if the output is misaligned or overlaps an image.
    void run(const TensorView& output) const;

private:
    device::AffineJob job(const TensorView& output) const;

    const Call& call_;
    const ImageView* images_;
    const AffineWarp* warps_;
    const Image2BlobParams& param_;
    BlobShape shape_{};
    device::Interpolation interpolation_{};
};

} // namespace cv::warpcv::detail

// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "blob/kernels.hpp"
#include "blob/tensor.hpp"
#include "opencv2/warpcv/blob_params.hpp"
#include "runtime/call.hpp"

namespace cv::warpcv::detail {

/// The fused path for whole images. Constructing it checks the inputs and gives the output's shape;
/// nothing is written until run().
class BlobPlan {
public:
    BlobPlan(const Call& call, const ImageView* images, size_t count, const Image2BlobParams& param,
             int dataLayout);

    const BlobShape& shape() const { return shape_; }

    /// Queues the launches, unless the output is misaligned or overlaps an image.
    void run(const TensorView& output) const;

private:
    cudaError_t launchKernel(const BlobLaunch& launch) const;

    const Call& call_;
    const ImageView* images_;
    const Image2BlobParams& param_;
    BlobShape shape_{};
    device::SourceFormat format_{};
    device::Interpolation interpolation_{};
    AutoBuffer<device::PlanarSource, kImagesPerLaunch> sources_;
};

} // namespace cv::warpcv::detail

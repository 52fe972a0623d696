// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "inference/blob/blob_launch.hpp"
#include "opencv2/warpcv/blob_params.hpp"
#include "runtime/call.hpp"
#include "runtime/tensor.hpp"

namespace cv::warpcv::detail {

/// Plans and launches the blob kernels for whole images. The constructor checks the inputs and
/// computes the output's shape; nothing is written until run().
class BlobPlan {
public:
    BlobPlan(const Call& call, const ImageView* images, size_t count, const Image2BlobParams& param,
             int dataLayout);

    const BlobShape& shape() const { return shape_; }

    /// Queues the launches. Throws if the output is misaligned or overlaps an image.
    void run(const TensorView& output) const;

private:
    /// The job's channels start `sourceOffset` bytes into each pixel.
    void queue(const device::ResampleJob& job, size_t sourceOffset) const;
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

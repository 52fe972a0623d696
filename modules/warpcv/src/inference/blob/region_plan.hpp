// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "inference/blob/blob_launch.hpp"
#include "opencv2/warpcv/blob_regions.hpp"
#include "runtime/call.hpp"
#include "runtime/tensor.hpp"

namespace cv::warpcv::detail {

/// BlobPlan's counterpart for regions of one image.
class RegionPlan {
public:
    RegionPlan(const Call& call, const ImageView& image, const Regions& regions,
               const Image2BlobParams& param);

    const BlobShape& shape() const { return shape_; }

    /// Queues the launches. Throws if the output is misaligned or overlaps an input.
    void run(const TensorView& output) const;

private:
    bool runAsViews(const TensorView& output) const;
    device::RegionJob job(const TensorView& output) const;

    const Call& call_;
    const ImageView& image_;
    const Regions& regions_;
    const Image2BlobParams& param_;
    BlobShape shape_{};
    device::Fitting fitting_{};
    device::Interpolation interpolation_{};
};

} // namespace cv::warpcv::detail

// SPDX-License-Identifier: Apache-2.0
// The corner response, which the cornerness criteria and the corner detector share.
#pragma once

#include "filters/steps.hpp"
#include "imgproc/corners/corners_launch.hpp"

#include <optional>

namespace cv::warpcv::detail {

/// The Harris or minimum-eigenvalue corner response, with checked settings.
class Cornerness {
public:
    /// If `k` is absent, the response is the minimum eigenvalue.
    Cornerness(const Caller& caller, int srcType, int blockSize, int ksize, std::optional<double> k,
               int borderType);

    int srcType() const { return srcType_; }

    /// The images must not overlap.
    void queue(const Call& call, const GpuMat& src, const GpuMat& responses) const;

private:
    int srcType_;
    CornerJob job_{};
    /// The filters for the derivatives, and for the sums of their products. They are null unless
    /// the aperture or block is too large for the tiled kernel.
    Ptr<CheckedFilter> across_, down_, sums_;
};

} // namespace cv::warpcv::detail

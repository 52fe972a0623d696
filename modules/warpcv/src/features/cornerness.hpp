// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "features/kernels.hpp"
#include "filters/filter.hpp"

#include <optional>

namespace cv::warpcv::detail {

/// A checked measure of how much each pixel is a corner.
class Cornerness {
public:
    /// Without Harris's `k`, it is the lesser eigenvalue.
    Cornerness(const Caller& caller, int srcType, int blockSize, int ksize, std::optional<double> k,
               int borderType);

    int srcType() const { return srcType_; }

    /// The images are apart.
    void queue(const Call& call, const GpuMat& src, const GpuMat& responses) const;

private:
    int srcType_;
    CornerJob job_{};
    Ptr<CheckedFilter> across_, down_; ///< Where no tile can take the derivatives itself.
};

} // namespace cv::warpcv::detail

// SPDX-License-Identifier: Apache-2.0
// A stencil between images of given types, made ready for whichever kernel suits it.
#pragma once

#include "filters/kernels.hpp"
#include "filters/stencil.hpp"
#include "runtime/call.hpp"

#include <opencv2/core/cuda.hpp>

#include <optional>

namespace cv::warpcv::detail {

class Pass {
public:
    Pass(const Stencil& stencil, int srcType, int dstDepth);

    int dstType() const { return CV_MAKETYPE(dstDepth_, CV_MAT_CN(srcType_)); }

    /// The images are apart.
    void queue(const Call& call, const cuda::GpuMat& src, const cuda::GpuMat& dst) const;

    /// The stencil as one pass, or as one for each axis where that is faster.
    static std::vector<Pass> fastest(const Stencil& stencil, int srcType, int dstDepth);

private:
    int tableBytes() const { return static_cast<int>(table_.size()); }
    double cost() const;

    Stencil stencil_;
    int srcType_, dstDepth_;
    bool inDouble_;
    bool staged_; ///< Whether the kernels that stage their source could serve.
    device::Neighbourhood around_;
    std::vector<uint8_t> table_;
    int spansOffset_;
    std::optional<ByteRule> byteRule_;
    bool isByteBox_;
    device::ByteStencilJob byteJob_{};
};

/// With no images yet.
device::Neighbourhood neighbourhoodOf(int srcType, Size size, Point anchor, const Borders& borders);

device::Neighbourhood between(device::Neighbourhood around, const cuda::GpuMat& src,
                              const cuda::GpuMat& dst);

/// Whether the overrides leave the choice of a byte kernel open.
bool mayUseByteKernels();

void queueByteStencil(const Call& call, const device::ByteStencilJob& job, ByteRule rule);

} // namespace cv::warpcv::detail

// SPDX-License-Identifier: Apache-2.0
// One pass of a filter: a stencil for given image types, prepared for the kernel that suits it.
#pragma once

#include "filters/filters_launch.hpp"
#include "filters/shape_plan.hpp"
#include "filters/steps.hpp"
#include "runtime/call.hpp"

#include <opencv2/core/cuda.hpp>

#include <optional>

namespace cv::warpcv::detail {

class Pass {
public:
    Pass(const Stencil& stencil, int srcType, int dstDepth);

    int dstType() const { return CV_MAKETYPE(dstDepth_, CV_MAT_CN(srcType_)); }

    /// The images must not overlap.
    void queue(const Call& call, const cuda::GpuMat& src, const cuda::GpuMat& dst) const;

    /// The stencil as one pass, or as one for each axis where that is faster.
    static std::vector<Pass> fastest(const Stencil& stencil, int srcType, int dstDepth);

private:
    int tableBytes() const { return static_cast<int>(table_.size()); }
    double cost() const;
    std::optional<PlannedTile> planFor(Size image, const DeviceFacts& gpu,
                                       const Overrides& forced) const;
    void queueWithTable(const Call& call, const cuda::GpuMat& src, const cuda::GpuMat& dst) const;
    void offerAsStage(const cuda::GpuMat& src, const cuda::GpuMat& dst) const;

    Stencil stencil_;
    int srcType_, dstDepth_;
    bool inDouble_;
    bool staged_; ///< Whether the kernels that stage their source as it is could serve.
    device::Neighbourhood around_;
    std::vector<uint8_t> table_;
    int spansOffset_;
    std::optional<ByteRule> byteRule_;
    bool isByteBox_;
    device::ByteStencilJob byteJob_{};
    std::optional<device::LightStencilJob> lightJob_;
    std::optional<ShapePlan> shape_;
    int tileChannels_; ///< A column of taps treats all channels alike, unless their borders differ.
};

/// Returns `around` with its images set to `src` and `dst`.
device::Neighbourhood between(device::Neighbourhood around, const cuda::GpuMat& src,
                              const cuda::GpuMat& dst);

/// Whether the Overrides allow the specialised 8U kernels.
bool mayUseByteKernels();

void queueByteStencil(const Call& call, const device::ByteStencilJob& job, ByteRule rule);

} // namespace cv::warpcv::detail

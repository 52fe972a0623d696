// SPDX-License-Identifier: Apache-2.0
// Enough copies of a call's operands that successive calls find none of them in the L2 cache.
#pragma once

#include "dropin/cases.hpp"
#include "support/reference_kernels.hpp"

namespace perf {

size_t bytesOf(const cv::cuda::GpuMat& image);

class Rotation {
public:
    /// Every copy starts `margin` pixels into the rows of its allocation.
    Rotation(const Operands& first, int margin);

    Operands operands(size_t turn) const;

    /// The size of all the inputs.
    size_t readBytes() const { return readBytes_; }

    /// What the floor moves. It reads from one contiguous buffer of noise.
    Traffic traffic(size_t turn, size_t readBytes) const;

private:
    /// Copies of an image, one below the other, that each look like an allocation of their own.
    class Copies {
    public:
        Copies(const cv::cuda::GpuMat& image, int count, int margin);
        cv::cuda::GpuMat operator[](size_t turn) const;

    private:
        int rows_;
        cv::cuda::GpuMat all_;
    };

    size_t readBytes_;
    int count_;
    Copies src_, dst_, src2_, mask_, xmap_, ymap_;
};

} // namespace perf

// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "arguments/scratch_images.hpp"

#include <optional>

namespace cv::warpcv::detail {

/// An output whose size is known only after the work, and is at most `capacity`. A GpuMat keeps its
/// memory from call to call, as with cuda::ensureSizeIsEnough.
class TrimmedTarget {
public:
    TrimmedTarget(Call& call, OutputArray array, Size capacity, int type);

    const cuda::GpuMat& device() const { return memory_; }

    /// Hands over the top left part of this size, or releases the output if that is empty.
    void commit(Size size);

private:
    Call& call_;
    const _OutputArray& array_;
    std::optional<ScratchImage> scratch_;
    cuda::GpuMat memory_;
};

} // namespace cv::warpcv::detail

// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "arguments/host_arrays.hpp"
#include "inference/blob/kernels/remap_args.hpp"
#include "opencv2/warpcv/blob_params.hpp"
#include "runtime/tensor.hpp"

namespace cv::warpcv::detail {

/// BlobPlan's counterpart for frames that go through maps.
class RemapPlan {
public:
    RemapPlan(const Call& call, const std::vector<ImageView>& frames, const ListSource& firstMaps,
              const ListSource& secondMaps, const Image2BlobParams& param);

    const BlobShape& shape() const { return shape_; }

    /// Queues the launches. Throws if the output is misaligned or overlaps an input.
    void run(const TensorView& output) const;

private:
    cuda::GpuMat mapOf(const ListSource& maps, size_t frame, const char* name);

    const Call& call_;
    const std::vector<ImageView>& frames_;
    const Image2BlobParams& param_;
    BlobShape shape_{};
    std::vector<RemappedSource> sources_;
    std::vector<MemorySpan> maps_;
};

} // namespace cv::warpcv::detail

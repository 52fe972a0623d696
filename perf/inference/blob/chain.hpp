// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "inference/blob/workloads.hpp"

#include <vector>

namespace perf {

/// Makes the blob with six separate calls, as fast as they allow: every intermediate image is
/// allocated once, and a letterbox's padding is filled once.
class Chain {
public:
    /// The library whose six functions are called. `Stock` is cv::cuda.
    enum class Library { Stock, WarpCV };

    Chain(const BlobData& data, Library library);

    int launchesPerCall() const;

    void run(size_t turn, cv::cuda::Stream& stream);

private:
    struct Resized {
        cv::cuda::GpuMat canvas;
        cv::cuda::GpuMat content;
    };

    const BlobData& data_;
    Library library_;
    std::vector<Resized> resized_; ///< One per image. Those of one shape share their memory.
    cv::cuda::GpuMat rgb_;
    cv::cuda::GpuMat floats_;
    cv::cuda::GpuMat floatBlob_; ///< Used only for an fp16 blob.
};

} // namespace perf

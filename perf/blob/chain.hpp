// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "blob/workloads.hpp"

#include <vector>

namespace perf {

/// The blob as six calls make it, at their best: every intermediate is allocated once, and a
/// letterbox's padding is filled once.
class Chain {
public:
    /// Whose six functions are called.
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
    std::vector<Resized> resized_; ///< For each image. Those of one shape share their memory.
    cv::cuda::GpuMat rgb_;
    cv::cuda::GpuMat floats_;
    cv::cuda::GpuMat floatBlob_; ///< Only on the way to fp16.
};

} // namespace perf

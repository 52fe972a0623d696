// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "runtime/call.hpp"

#include <opencv2/core/cuda.hpp>

namespace cv::warpcv::detail {

/// Copies between a host matrix and a GpuMat of the same size and type, in the order of the stream,
/// if that is faster through a page-locked buffer and on OpenCV's threads. Otherwise it does
/// nothing and returns false. As with CUDA's own copies of pageable memory, the host matrix may be
/// freed, or read, as soon as this returns.
bool copyOnThreads(const Caller& caller, const Mat& host, const cuda::GpuMat& image,
                   cudaMemcpyKind kind, cudaStream_t stream);

/// Copies by whichever way is faster.
void queueTransfer(const Caller& caller, const Mat& host, const cuda::GpuMat& image,
                   cudaMemcpyKind kind, cudaStream_t stream);

} // namespace cv::warpcv::detail

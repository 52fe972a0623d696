// SPDX-License-Identifier: Apache-2.0
// What the tests of the core layer need of the GPU, or of the emulator.
#pragma once

#include <opencv2/core/cuda.hpp>

#include <functional>

namespace support {

/// Queues a kernel that is not WarpCV's, and that copies `src` to `dst` after a long pause.
void queueSlowCopy(const cv::cuda::GpuMat& src, const cv::cuda::GpuMat& dst,
                   cv::cuda::Stream& stream);

/// Runs `work` while only about this much device memory is free.
void withFreeMemory(size_t bytes, const std::function<void()>& work);

} // namespace support

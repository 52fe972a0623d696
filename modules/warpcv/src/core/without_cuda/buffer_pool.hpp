// SPDX-License-Identifier: Apache-2.0
#pragma once

#include <opencv2/core/cuda.hpp>

namespace cv::warpcv::detail {

/// The allocator behind the BufferPools of one stream.
Ptr<cuda::GpuMat::Allocator> makeBufferPoolAllocator();

} // namespace cv::warpcv::detail

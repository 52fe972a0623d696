// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "runtime/memory_cache.hpp"

#include <opencv2/core/cuda.hpp>

namespace cv::warpcv::detail {

/// Gives GpuMats cached memory, with the layout that OpenCV's own allocator gives them.
cuda::GpuMat::Allocator* cachingAllocator();

/// The step of a new GpuMat. A single row or column has no padding.
size_t stepFor(const Caller& caller, int rows, int cols, size_t elemSize);

// OpenCV's classes have no member that could hold a CachedMemory, so these two keep it for them.

uint8_t* allocateFor(const void* owner, const Caller& caller, size_t bytes);

/// Returns false if the owner has no memory from allocateFor.
bool releaseMemoryOf(const void* owner);

} // namespace cv::warpcv::detail

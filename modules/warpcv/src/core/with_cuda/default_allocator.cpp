// SPDX-License-Identifier: Apache-2.0
// An OpenCV with CUDA keeps the default allocator, and WarpCV replaces only the built-in one.
#include "core/caching_allocator.hpp"
#include "opencv2/warpcv/older_opencv.hpp"

namespace cv::cuda {

/// OpenCV's own GpuMat::defaultAllocator.
GpuMat::Allocator* openCvDefaultAllocator() asm("__real__ZN2cv4cuda6GpuMat16defaultAllocatorEv");

namespace {

#if WARPCV_OPENCV_VERSION >= 411
GpuMat::Allocator* builtInAllocator()
{
    return GpuMat::getStdAllocator();
}
#else
/// This is read as the library loads, which is before the program can set another default.
GpuMat::Allocator* const kBuiltInAllocator = openCvDefaultAllocator();

GpuMat::Allocator* builtInAllocator()
{
    return kBuiltInAllocator;
}
#endif

} // namespace

GpuMat::Allocator* GpuMat::defaultAllocator()
{
    Allocator* const chosen = openCvDefaultAllocator();
    return chosen == builtInAllocator() ? warpcv::detail::cachingAllocator() : chosen;
}

} // namespace cv::cuda

// SPDX-License-Identifier: Apache-2.0
/** @file
 * Declares the parts of cv::cuda's interface that an older OpenCV lacks, so that the same program
 * builds on every supported version.
 */
#ifndef OPENCV_WARPCV_OLDER_OPENCV_HPP
#define OPENCV_WARPCV_OLDER_OPENCV_HPP

#include <opencv2/core/cuda.hpp>

/** The version of OpenCV as one number, such as 406 for 4.6. */
#define WARPCV_OPENCV_VERSION (CV_VERSION_MAJOR * 100 + CV_VERSION_MINOR)

//! @cond
namespace cv {

#if WARPCV_OPENCV_VERSION < 410
constexpr int WARP_RELATIVE_MAP = 32;
#endif

#if WARPCV_OPENCV_VERSION < 409
constexpr int COLOR_RGB2YUV_UYVY = 143;
constexpr int COLOR_BGR2YUV_UYVY = 144;
constexpr int COLOR_RGBA2YUV_UYVY = 145;
constexpr int COLOR_BGRA2YUV_UYVY = 146;
constexpr int COLOR_RGB2YUV_YUY2 = 147;
constexpr int COLOR_BGR2YUV_YUY2 = 148;
constexpr int COLOR_RGB2YUV_YVYU = 149;
constexpr int COLOR_BGR2YUV_YVYU = 150;
constexpr int COLOR_RGBA2YUV_YUY2 = 151;
constexpr int COLOR_BGRA2YUV_YUY2 = 152;
constexpr int COLOR_RGBA2YUV_YVYU = 153;
constexpr int COLOR_BGRA2YUV_YVYU = 154;
#endif

#if WARPCV_OPENCV_VERSION < 408
constexpr int REDUCE_SUM2 = 4;

namespace cuda {

inline GpuMat createGpuMatFromCudaMemory(int rows, int cols, int type, size_t cudaMemoryAddress,
                                         size_t step = Mat::AUTO_STEP)
{
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return {rows, cols, type, reinterpret_cast<void*>(cudaMemoryAddress), step};
}

inline GpuMat createGpuMatFromCudaMemory(Size size, int type, size_t cudaMemoryAddress,
                                         size_t step = Mat::AUTO_STEP)
{
    return createGpuMatFromCudaMemory(size.height, size.width, type, cudaMemoryAddress, step);
}

CV_EXPORTS Stream wrapStream(size_t cudaStreamMemoryAddress);

} // namespace cuda
#endif

} // namespace cv
//! @endcond

#endif

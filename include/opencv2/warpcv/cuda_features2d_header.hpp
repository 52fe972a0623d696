// SPDX-License-Identifier: Apache-2.0
/** @file
 * Includes OpenCV's own cudafeatures2d header if it is in use. See cuda_imgproc_header.hpp.
 */
#ifndef OPENCV_WARPCV_CUDA_FEATURES2D_HEADER_HPP
#define OPENCV_WARPCV_CUDA_FEATURES2D_HEADER_HPP

#include "opencv2/warpcv/core.hpp"

#if __has_include(<opencv2/cudafeatures2d.hpp>)
#define OPENCV_WARPCV_SKIP_FEATURES2D_DROPIN
#include <opencv2/cudafeatures2d.hpp>
#undef OPENCV_WARPCV_SKIP_FEATURES2D_DROPIN
#endif

#endif

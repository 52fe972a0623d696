// SPDX-License-Identifier: Apache-2.0
/** @file
 * Includes OpenCV's own cudaimgproc header if it is in use, but never WarpCV's drop-in header.
 *
 * That module's enumerations and interface classes stay in cv::cuda, so that code may mix the two
 * namespaces. If OPENCV_CUDAIMGPROC_HPP is still undefined after this header, WarpCV defines them,
 * with the same layout.
 */
#ifndef OPENCV_WARPCV_CUDA_IMGPROC_HEADER_HPP
#define OPENCV_WARPCV_CUDA_IMGPROC_HEADER_HPP

#include "opencv2/warpcv/core.hpp"

#include <opencv2/imgproc.hpp>

#if __has_include(<opencv2/cudaimgproc.hpp>)
#define OPENCV_WARPCV_SKIP_DROPIN
#include <opencv2/cudaimgproc.hpp>
#undef OPENCV_WARPCV_SKIP_DROPIN
#endif

#endif

// SPDX-License-Identifier: Apache-2.0
/** @file
 * Adds the modules that WarpCV replaces to OpenCV's list, so that code behind
 * `#ifdef HAVE_OPENCV_CUDAIMGPROC` and the like uses the GPU.
 */
#ifndef OPENCV_WARPCV_DROPIN_OPENCV_MODULES_HPP
#define OPENCV_WARPCV_DROPIN_OPENCV_MODULES_HPP

#pragma GCC system_header
#include_next <opencv2/opencv_modules.hpp>

// See stitching/detail/blenders.hpp.
#if !defined(HAVE_OPENCV_CUDAARITHM) || !defined(HAVE_OPENCV_CUDAWARPING)
#define OPENCV_WARPCV_BLENDERS_HAVE_NO_CUDA
#endif

#define HAVE_OPENCV_CUDAARITHM
#define HAVE_OPENCV_CUDAFILTERS
#define HAVE_OPENCV_CUDAIMGPROC
#define HAVE_OPENCV_CUDAOPTFLOW
#define HAVE_OPENCV_CUDAWARPING
#if defined(HAVE_OPENCV_FEATURES2D) || defined(HAVE_OPENCV_FEATURES)
#define HAVE_OPENCV_CUDAFEATURES2D
#endif
#if defined(HAVE_OPENCV_CALIB3D) || defined(HAVE_OPENCV_STEREO)
#define HAVE_OPENCV_CUDASTEREO
#endif
#ifdef HAVE_OPENCV_VIDEO
#define HAVE_OPENCV_CUDABGSEGM
#endif

// CUDA 12 removed this type, which opencv2/core/cuda/common.hpp names in older versions of OpenCV.
struct textureReference;

#endif

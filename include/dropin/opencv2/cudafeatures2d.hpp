// SPDX-License-Identifier: Apache-2.0
/** @file
 * Replaces OpenCV's header of this name: all of its cv::cuda classes create WarpCV's objects.
 */
#ifndef OPENCV_WARPCV_SKIP_FEATURES2D_DROPIN
#include <opencv2/cudafilters.hpp>
#include <opencv2/warpcv/features2d.hpp>
#include <opencv2/warpcv/matcher.hpp>

// OpenCV 5 declares the corner detectors here.
#if CV_VERSION_MAJOR >= 5
#include <opencv2/cudaimgproc.hpp>
#endif
#endif

// SPDX-License-Identifier: Apache-2.0
/** @file
 * Includes OpenCV's header of this name with the macros that OpenCV was built with. The members of
 * its MultiBandBlender depend on them, and must match those in OpenCV's library.
 */
#pragma GCC system_header
#include <opencv2/opencv_modules.hpp>

#pragma push_macro("HAVE_OPENCV_CUDAARITHM")
#ifdef OPENCV_WARPCV_BLENDERS_HAVE_NO_CUDA
#undef HAVE_OPENCV_CUDAARITHM
#endif
#include_next <opencv2/stitching/detail/blenders.hpp>
#pragma pop_macro("HAVE_OPENCV_CUDAARITHM")

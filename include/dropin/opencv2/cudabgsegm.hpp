// SPDX-License-Identifier: Apache-2.0
/** @file
 * Replaces OpenCV's header of this name: all of its cv::cuda functions are WarpCV's.
 */
#if !defined(OPENCV_WARPCV_DROPIN_CUDABGSEGM_HPP) && !defined(OPENCV_WARPCV_SKIP_BGSEGM_DROPIN)
#define OPENCV_WARPCV_DROPIN_CUDABGSEGM_HPP

#include <opencv2/warpcv/bgsegm.hpp>

namespace cv {
namespace cuda {

// NOLINTBEGIN(misc-unused-using-decls)
using warpcv::createBackgroundSubtractorMOG;
using warpcv::createBackgroundSubtractorMOG2;
// NOLINTEND(misc-unused-using-decls)

} // namespace cuda
} // namespace cv

#endif

// SPDX-License-Identifier: Apache-2.0
/** @file
 * Replaces OpenCV's header of this name: all of its cv::cuda functions are WarpCV's.
 */
#ifndef OPENCV_WARPCV_DROPIN_CUDAWARPING_HPP
#define OPENCV_WARPCV_DROPIN_CUDAWARPING_HPP

#include <opencv2/warpcv/warping.hpp>

namespace cv {
namespace cuda {

// NOLINTBEGIN(misc-unused-using-decls)
using warpcv::buildWarpAffineMaps;
using warpcv::buildWarpPerspectiveMaps;
using warpcv::pyrDown;
using warpcv::pyrUp;
using warpcv::remap;
using warpcv::resize;
using warpcv::rotate;
using warpcv::warpAffine;
using warpcv::warpPerspective;
// NOLINTEND(misc-unused-using-decls)

} // namespace cuda
} // namespace cv

#endif

// SPDX-License-Identifier: Apache-2.0
/** @file
 * Replaces OpenCV's header of this name: all of its cv::cuda functions are WarpCV's.
 */
#if !defined(OPENCV_WARPCV_DROPIN_CUDASTEREO_HPP) && !defined(OPENCV_WARPCV_SKIP_STEREO_DROPIN)
#define OPENCV_WARPCV_DROPIN_CUDASTEREO_HPP

#include <opencv2/warpcv/stereo.hpp>

namespace cv {
namespace cuda {

// NOLINTBEGIN(misc-unused-using-decls)
using warpcv::createDisparityBilateralFilter;
using warpcv::createStereoBeliefPropagation;
using warpcv::createStereoBM;
using warpcv::createStereoConstantSpaceBP;
using warpcv::createStereoSGM;
using warpcv::drawColorDisp;
using warpcv::reprojectImageTo3D;
// NOLINTEND(misc-unused-using-decls)

} // namespace cuda
} // namespace cv

#endif

// SPDX-License-Identifier: Apache-2.0
/** @file
 * Replaces OpenCV's header of this name: all of its cv::cuda functions are WarpCV's.
 */
#ifndef OPENCV_WARPCV_DROPIN_CUDAFILTERS_HPP
#define OPENCV_WARPCV_DROPIN_CUDAFILTERS_HPP

#include <opencv2/warpcv/filters.hpp>

namespace cv {
namespace cuda {

// NOLINTBEGIN(misc-unused-using-decls)
using warpcv::createBoxFilter;
using warpcv::createBoxMaxFilter;
using warpcv::createBoxMinFilter;
using warpcv::createColumnSumFilter;
using warpcv::createDerivFilter;
using warpcv::createGaussianFilter;
using warpcv::createLaplacianFilter;
using warpcv::createLinearFilter;
using warpcv::createMedianFilter;
using warpcv::createMorphologyFilter;
using warpcv::createRowSumFilter;
using warpcv::createScharrFilter;
using warpcv::createSeparableLinearFilter;
using warpcv::createSobelFilter;
// NOLINTEND(misc-unused-using-decls)

} // namespace cuda
} // namespace cv

#endif

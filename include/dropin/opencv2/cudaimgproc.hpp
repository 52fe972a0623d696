// SPDX-License-Identifier: Apache-2.0
/** @file
 * Replaces OpenCV's header of this name: all of its cv::cuda functions are WarpCV's.
 */
#if !defined(OPENCV_WARPCV_DROPIN_CUDAIMGPROC_HPP) && !defined(OPENCV_WARPCV_SKIP_DROPIN)
#define OPENCV_WARPCV_DROPIN_CUDAIMGPROC_HPP

#include <opencv2/warpcv/color.hpp>
#include <opencv2/warpcv/features.hpp>
#include <opencv2/warpcv/histograms.hpp>
#include <opencv2/warpcv/hough.hpp>
#include <opencv2/warpcv/shapes.hpp>
#include <opencv2/warpcv/smoothing.hpp>

namespace cv {
namespace cuda {

// NOLINTBEGIN(misc-unused-using-decls)
using warpcv::alphaComp;
using warpcv::bilateralFilter;
using warpcv::blendLinear;
using warpcv::calcHist;
using warpcv::connectedComponents;
using warpcv::convertSpatialMoments;
using warpcv::createCannyEdgeDetector;
using warpcv::createCLAHE;
using warpcv::createGeneralizedHoughBallard;
using warpcv::createGeneralizedHoughGuil;
using warpcv::createGoodFeaturesToTrackDetector;
using warpcv::createHarrisCorner;
using warpcv::createHoughCirclesDetector;
using warpcv::createHoughLinesDetector;
using warpcv::createHoughSegmentDetector;
using warpcv::createMinEigenValCorner;
using warpcv::createTemplateMatching;
using warpcv::cvtColor;
using warpcv::demosaicing;
using warpcv::equalizeHist;
using warpcv::evenLevels;
using warpcv::gammaCorrection;
using warpcv::histEven;
using warpcv::histRange;
using warpcv::meanShiftFiltering;
using warpcv::meanShiftProc;
using warpcv::meanShiftSegmentation;
using warpcv::moments;
using warpcv::numMoments;
using warpcv::spatialMoments;
using warpcv::swapChannels;
// NOLINTEND(misc-unused-using-decls)

} // namespace cuda
} // namespace cv

#endif

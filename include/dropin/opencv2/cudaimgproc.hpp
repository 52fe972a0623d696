// SPDX-License-Identifier: Apache-2.0
/** @file
 * Stands in for OpenCV's header: the colour and histogram functions are WarpCV's. The others are
 * OpenCV's own, if that module is installed.
 */
#ifndef OPENCV_WARPCV_DROPIN_CUDAIMGPROC_HPP
#define OPENCV_WARPCV_DROPIN_CUDAIMGPROC_HPP

// #include_next is an extension, which a system header may use without a warning.
#pragma GCC system_header

#include <opencv2/core/cuda.hpp>
#include <opencv2/imgproc.hpp>

#if __has_include_next(<opencv2/cudaimgproc.hpp>)
// Moves OpenCV's declarations of these out of the way.
#define alphaComp alphaCompOfOpenCV
#define calcHist calcHistOfOpenCV
#define createCLAHE createCLAHEOfOpenCV
#define cvtColor cvtColorOfOpenCV
#define demosaicing demosaicingOfOpenCV
#define equalizeHist equalizeHistOfOpenCV
#define evenLevels evenLevelsOfOpenCV
#define gammaCorrection gammaCorrectionOfOpenCV
#define histEven histEvenOfOpenCV
#define histRange histRangeOfOpenCV
#define swapChannels swapChannelsOfOpenCV
#include_next <opencv2/cudaimgproc.hpp>
#undef alphaComp
#undef calcHist
#undef createCLAHE
#undef cvtColor
#undef demosaicing
#undef equalizeHist
#undef evenLevels
#undef gammaCorrection
#undef histEven
#undef histRange
#undef swapChannels
#endif

#include <opencv2/warpcv/color.hpp>
#include <opencv2/warpcv/histograms.hpp>

namespace cv {
namespace cuda {

// NOLINTBEGIN(misc-unused-using-decls)
using warpcv::alphaComp;
using warpcv::calcHist;
using warpcv::createCLAHE;
using warpcv::cvtColor;
using warpcv::demosaicing;
using warpcv::equalizeHist;
using warpcv::evenLevels;
using warpcv::gammaCorrection;
using warpcv::histEven;
using warpcv::histRange;
using warpcv::swapChannels;
// NOLINTEND(misc-unused-using-decls)

} // namespace cuda
} // namespace cv

#endif

// SPDX-License-Identifier: Apache-2.0
/** @file
 * Replaces OpenCV's header of this name: all of its cv::cuda functions are WarpCV's.
 */
#ifndef OPENCV_WARPCV_DROPIN_CUDAARITHM_HPP
#define OPENCV_WARPCV_DROPIN_CUDAARITHM_HPP

#include <opencv2/warpcv/algebra.hpp>
#include <opencv2/warpcv/arithm.hpp>
#include <opencv2/warpcv/layout.hpp>
#include <opencv2/warpcv/reduce.hpp>

namespace cv {
namespace cuda {

// NOLINTBEGIN(misc-unused-using-decls)
using warpcv::abs;
using warpcv::absdiff;
using warpcv::absdiffWithScalar;
using warpcv::absSum;
using warpcv::add;
using warpcv::addWeighted;
using warpcv::addWithScalar;
using warpcv::bitwise_and;
using warpcv::bitwise_and_with_scalar;
using warpcv::bitwise_not;
using warpcv::bitwise_or;
using warpcv::bitwise_or_with_scalar;
using warpcv::bitwise_xor;
using warpcv::bitwise_xor_with_scalar;
using warpcv::calcAbsSum;
using warpcv::calcNorm;
using warpcv::calcNormDiff;
using warpcv::calcSqrSum;
using warpcv::calcSum;
using warpcv::cartToPolar;
using warpcv::compare;
using warpcv::compareWithScalar;
using warpcv::copyMakeBorder;
using warpcv::countNonZero;
using warpcv::createConvolution;
using warpcv::createDFT;
using warpcv::createLookUpTable;
using warpcv::dft;
using warpcv::divide;
using warpcv::divideWithScalar;
using warpcv::exp;
using warpcv::findMinMax;
using warpcv::findMinMaxLoc;
using warpcv::flip;
using warpcv::gemm;
using warpcv::inRange;
using warpcv::integral;
using warpcv::log;
using warpcv::lshift;
using warpcv::magnitude;
using warpcv::magnitudeSqr;
using warpcv::max;
using warpcv::maxWithScalar;
using warpcv::meanStdDev;
using warpcv::merge;
using warpcv::min;
using warpcv::minMax;
using warpcv::minMaxLoc;
using warpcv::minWithScalar;
using warpcv::mulAndScaleSpectrums;
using warpcv::mulSpectrums;
using warpcv::multiply;
using warpcv::multiplyWithScalar;
using warpcv::norm;
using warpcv::normalize;
using warpcv::phase;
using warpcv::polarToCart;
using warpcv::pow;
using warpcv::rectStdDev;
using warpcv::reduce;
using warpcv::rshift;
using warpcv::scaleAdd;
using warpcv::split;
using warpcv::sqr;
using warpcv::sqrIntegral;
using warpcv::sqrSum;
using warpcv::sqrt;
using warpcv::subtract;
using warpcv::subtractWithScalar;
using warpcv::sum;
using warpcv::threshold;
using warpcv::transpose;
// NOLINTEND(misc-unused-using-decls)

} // namespace cuda
} // namespace cv

#endif

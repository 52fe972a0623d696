// SPDX-License-Identifier: Apache-2.0
/** @file
 * Includes all of WarpCV. It needs no CUDA compiler.
 */
#ifndef OPENCV_WARPCV_HPP
#define OPENCV_WARPCV_HPP

#include "opencv2/warpcv/algebra.hpp"
#include "opencv2/warpcv/analysis.hpp"
#include "opencv2/warpcv/arithm.hpp"
#include "opencv2/warpcv/augment.hpp"
#include "opencv2/warpcv/blob.hpp"
#include "opencv2/warpcv/color.hpp"
#include "opencv2/warpcv/core.hpp"
#include "opencv2/warpcv/crops.hpp"
#include "opencv2/warpcv/disparity.hpp"
#include "opencv2/warpcv/dlpack.hpp"
#include "opencv2/warpcv/drawing.hpp"
#include "opencv2/warpcv/features.hpp"
#include "opencv2/warpcv/filters.hpp"
#include "opencv2/warpcv/fusion.hpp"
#include "opencv2/warpcv/histograms.hpp"
#include "opencv2/warpcv/hough.hpp"
#include "opencv2/warpcv/jpeg.hpp"
#include "opencv2/warpcv/keypoints.hpp"
#include "opencv2/warpcv/layout.hpp"
#include "opencv2/warpcv/matcher.hpp"
#include "opencv2/warpcv/optflow.hpp"
#include "opencv2/warpcv/outputs.hpp"
#include "opencv2/warpcv/patches.hpp"
#include "opencv2/warpcv/raw.hpp"
#include "opencv2/warpcv/reduce.hpp"
#include "opencv2/warpcv/scratch.hpp"
#include "opencv2/warpcv/shapes.hpp"
#include "opencv2/warpcv/smoothing.hpp"
#include "opencv2/warpcv/warping.hpp"

#if __has_include(<opencv2/features2d.hpp>)
#include "opencv2/warpcv/features2d.hpp"
#endif
#if __has_include(<opencv2/calib3d.hpp>)
#include "opencv2/warpcv/stereo.hpp"
#endif
#if __has_include(<opencv2/video/background_segm.hpp>)
#include "opencv2/warpcv/bgsegm.hpp"
#endif

#endif

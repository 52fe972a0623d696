// SPDX-License-Identifier: Apache-2.0
/** @file
 * Replaces OpenCV's header of this name: all of its cv::cuda classes create WarpCV's objects.
 */
#ifndef OPENCV_WARPCV_SKIP_OPTFLOW_DROPIN
#include <opencv2/warpcv/optflow.hpp>
#endif

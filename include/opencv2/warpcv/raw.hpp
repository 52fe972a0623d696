// SPDX-License-Identifier: Apache-2.0
/** @file
 * The fused calls on raw device pointers, with their parameters and presets: all of WarpCV that
 * works with an OpenCV built without CUDA.
 */
#ifndef OPENCV_WARPCV_RAW_HPP
#define OPENCV_WARPCV_RAW_HPP

#include "opencv2/warpcv/blob_presets.hpp"
#include "opencv2/warpcv/blob_raw.hpp"
#include "opencv2/warpcv/outputs_raw.hpp"

#endif

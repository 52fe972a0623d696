// SPDX-License-Identifier: Apache-2.0
/** @file
 * The calls on raw device pointers, with their parameters and presets. They use no `GpuMat`.
 */
#ifndef OPENCV_WARPCV_RAW_HPP
#define OPENCV_WARPCV_RAW_HPP

#include "opencv2/warpcv/blob_presets.hpp"
#include "opencv2/warpcv/blob_raw.hpp"
#include "opencv2/warpcv/outputs_raw.hpp"

#endif

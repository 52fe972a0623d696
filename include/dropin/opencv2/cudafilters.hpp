// SPDX-License-Identifier: Apache-2.0
/** @file
 * Stands in for OpenCV's header. WarpCV has none of its functions, so they are OpenCV's own, if
 * that module is installed.
 */
#ifndef OPENCV_WARPCV_DROPIN_CUDAFILTERS_HPP
#define OPENCV_WARPCV_DROPIN_CUDAFILTERS_HPP

// #include_next is an extension, which a system header may use without a warning.
#pragma GCC system_header

#include <opencv2/core/cuda.hpp>

#if __has_include_next(<opencv2/cudafilters.hpp>)
#include_next <opencv2/cudafilters.hpp>
#endif

#endif

// SPDX-License-Identifier: Apache-2.0
/** @file
 * The functions of cv::cuda's cudaarithm module that move pixels without changing them.
 *
 * Images have any depth and 1 to 4 channels. The output may overlap the input, which is copied
 * first where that is needed. A bad argument throws cv::Exception before the output is touched.
 */
#ifndef OPENCV_WARPCV_LAYOUT_HPP
#define OPENCV_WARPCV_LAYOUT_HPP

#include "opencv2/warpcv/core.hpp"

#include <vector>

namespace cv {
namespace warpcv {

/** Interleaves `n` single-channel images of the same size and depth. */
CV_EXPORTS void merge(const GpuMat* src, size_t n, OutputArray dst,
                      Stream& stream = Stream::Null());
/** @overload */
CV_EXPORTS void merge(const std::vector<GpuMat>& src, OutputArray dst,
                      Stream& stream = Stream::Null());

/** Copies each channel to an image of its own. A plane that is a ROI or wraps the caller's memory
 * must have the right size and type, since replacing it would leave that memory unwritten.
 */
CV_EXPORTS void split(InputArray src, GpuMat* dst, Stream& stream = Stream::Null());
/** @overload */
CV_EXPORTS void split(InputArray src, std::vector<GpuMat>& dst, Stream& stream = Stream::Null());

/** Exchanges the rows and columns of an image. */
CV_EXPORTS void transpose(InputArray src1, OutputArray dst, Stream& stream = Stream::Null());

/** Flips an image vertically, horizontally or both.
 *
 * A `flipCode` of 0 flips vertically, a positive one horizontally, and a negative one both ways. As
 * in cv::cuda, it works in place only if the width and height are both even.
 */
CV_EXPORTS void flip(InputArray src, OutputArray dst, int flipCode,
                     Stream& stream = Stream::Null());

/** Copies an image and adds a border around it.
 *
 * `borderType` is BORDER_CONSTANT, REPLICATE, REFLECT, WRAP or REFLECT_101. Pixels outside a ROI
 * are never read, as with BORDER_ISOLATED. If `src` is the interior of `dst`, it needs no copy.
 */
CV_EXPORTS void copyMakeBorder(InputArray src, OutputArray dst, int top, int bottom, int left,
                               int right, int borderType, Scalar value = Scalar(),
                               Stream& stream = Stream::Null());

} // namespace warpcv
} // namespace cv

#endif

// SPDX-License-Identifier: Apache-2.0
/** @file
 * The edge-preserving filters of cv::cuda's cudaimgproc module, with its arguments and conventions.
 *
 * An output may overlap the input. A bad argument throws cv::Exception before an output is touched.
 */
#ifndef OPENCV_WARPCV_SMOOTHING_HPP
#define OPENCV_WARPCV_SMOOTHING_HPP

#include "opencv2/warpcv/core.hpp"

namespace cv {
namespace warpcv {

/** Averages the pixels of a disc, weighted by their distance and by the sum over the channels of
 * their differences. `src` has 1 to 4 channels of 8U, 8S, 16U, 16S, 16F or 32F.
 *
 * `kernel_size` is the disc's width, up to 2,047; if it is not positive, the radius is 1.5 times
 * `sigma_spatial`. A sigma that is not positive means 1. A constant border is 0.
 *
 * A pixel that is not finite has no weight in any mean. As on the CPU, a NaN becomes the mean of
 * the pixels around it.
 */
CV_EXPORTS void bilateralFilter(InputArray src, OutputArray dst, int kernel_size, float sigma_color,
                                float sigma_spatial, int borderMode = BORDER_DEFAULT,
                                Stream& stream = Stream::Null());

/** Moves each pixel of a CV_8UC4 image, again and again, to the mean place and colour of those
 * within `sp` pixels each way and a colour distance of `sr`, and gives the colour that it ends
 * with.
 *
 * `sp` is from 0 to 1,023. The fourth channel is kept. There are 1 to 100 iterations.
 */
CV_EXPORTS void meanShiftFiltering(
    InputArray src, OutputArray dst, int sp, int sr,
    TermCriteria criteria = TermCriteria(TermCriteria::MAX_ITER + TermCriteria::EPS, 5, 1),
    Stream& stream = Stream::Null());

/** The same, also giving the place that each pixel ends at, as CV_16SC2. Sides are up to 32,767. */
CV_EXPORTS void meanShiftProc(
    InputArray src, OutputArray dstr, OutputArray dstsp, int sp, int sr,
    TermCriteria criteria = TermCriteria(TermCriteria::MAX_ITER + TermCriteria::EPS, 5, 1),
    Stream& stream = Stream::Null());

/** Joins neighbours that meanShiftProc brings close, joins each segment of fewer than `minsize`
 * pixels to its most similar neighbour, and paints every segment in its mean colour.
 *
 * The joining is done on the host, so the call waits.
 */
CV_EXPORTS void meanShiftSegmentation(
    InputArray src, OutputArray dst, int sp, int sr, int minsize,
    TermCriteria criteria = TermCriteria(TermCriteria::MAX_ITER + TermCriteria::EPS, 5, 1),
    Stream& stream = Stream::Null());

} // namespace warpcv
} // namespace cv

#endif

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

/** Applies a bilateral filter.
 *
 * It averages the pixels of a disc, weighted by their distance and by their colour difference,
 * summed over the channels. `src` has 1 to 4 channels of 8U, 8S, 16U, 16S, 16F or 32F.
 *
 * `kernel_size` is the disc's diameter, up to 2,047; if it is not positive, the radius is 1.5 times
 * `sigma_spatial`. A sigma that is not positive means 1. A constant border is 0.
 *
 * A pixel that is not finite has no weight in any mean. As on the CPU, a NaN becomes the mean of
 * the pixels around it.
 */
CV_EXPORTS void bilateralFilter(InputArray src, OutputArray dst, int kernel_size, float sigma_color,
                                float sigma_spatial, int borderMode = BORDER_DEFAULT,
                                Stream& stream = Stream::Null());

/** Applies mean-shift filtering to a CV_8UC4 image.
 *
 * Each pixel moves repeatedly to the mean position and colour of the pixels that are within `sp` of
 * it on each axis and within a colour distance of `sr`. The output is its final colour.
 *
 * `sp` is from 0 to 1,023. The fourth channel is kept. There are 1 to 100 iterations.
 */
CV_EXPORTS void meanShiftFiltering(
    InputArray src, OutputArray dst, int sp, int sr,
    TermCriteria criteria = TermCriteria(TermCriteria::MAX_ITER + TermCriteria::EPS, 5, 1),
    Stream& stream = Stream::Null());

/** Applies meanShiftFiltering, and also writes each pixel's final position to `dstsp`.
 *
 * The positions are CV_16SC2, and the image's sides are up to 32,767.
 */
CV_EXPORTS void meanShiftProc(
    InputArray src, OutputArray dstr, OutputArray dstsp, int sp, int sr,
    TermCriteria criteria = TermCriteria(TermCriteria::MAX_ITER + TermCriteria::EPS, 5, 1),
    Stream& stream = Stream::Null());

/** Segments an image by mean shift.
 *
 * It merges neighbours that meanShiftProc brings close together, merges each segment of fewer than
 * `minsize` pixels with its most similar neighbour, and fills every segment with its mean colour.
 *
 * The merging is done on the host, so the call waits.
 */
CV_EXPORTS void meanShiftSegmentation(
    InputArray src, OutputArray dst, int sp, int sr, int minsize,
    TermCriteria criteria = TermCriteria(TermCriteria::MAX_ITER + TermCriteria::EPS, 5, 1),
    Stream& stream = Stream::Null());

} // namespace warpcv
} // namespace cv

#endif

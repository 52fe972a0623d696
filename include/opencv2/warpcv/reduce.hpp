// SPDX-License-Identifier: Apache-2.0
/** @file
 * The reductions of cv::cuda's cudaarithm module, with its arguments and conventions.
 *
 * Images have any depth. A mask is CV_8UC1, for any number of channels. A result has the same bits
 * on every run on one model of GPU.
 *
 * The forms that return their result use the default stream, and wait. Those that take a stream
 * only queue work if the output is a GpuMat or a HostMem of the right size and type.
 */
#ifndef OPENCV_WARPCV_REDUCE_HPP
#define OPENCV_WARPCV_REDUCE_HPP

#include "opencv2/warpcv/core.hpp"

namespace cv {
namespace warpcv {

/** @name Sums
 * For each of 1 to 4 channels. `dst` is one 64F pixel.
 * @{ */

CV_EXPORTS Scalar sum(InputArray src, InputArray mask = noArray());
CV_EXPORTS void calcSum(InputArray src, OutputArray dst, InputArray mask = noArray(),
                        Stream& stream = Stream::Null());
CV_EXPORTS Scalar absSum(InputArray src, InputArray mask = noArray());
CV_EXPORTS void calcAbsSum(InputArray src, OutputArray dst, InputArray mask = noArray(),
                           Stream& stream = Stream::Null());
CV_EXPORTS Scalar sqrSum(InputArray src, InputArray mask = noArray());
CV_EXPORTS void calcSqrSum(InputArray src, OutputArray dst, InputArray mask = noArray(),
                           Stream& stream = Stream::Null());

/** `dst` is a row of two 64F pixels: the means, and the standard deviations. */
CV_EXPORTS void meanStdDev(InputArray src, OutputArray dst, InputArray mask,
                           Stream& stream = Stream::Null());
CV_EXPORTS void meanStdDev(InputArray mtx, OutputArray dst, Stream& stream = Stream::Null());
CV_EXPORTS void meanStdDev(InputArray src, Scalar& mean, Scalar& stddev, InputArray mask);
CV_EXPORTS void meanStdDev(InputArray mtx, Scalar& mean, Scalar& stddev);

/** @}
 * @name Norms
 * NORM_INF, NORM_L1, NORM_L2 or NORM_L2SQR, over all channels together.
 * @{ */

CV_EXPORTS double norm(InputArray src1, int normType, InputArray mask = noArray());

/** `dst` is one 64F number, but for NORM_INF has the depth that findMinMax gives. */
CV_EXPORTS void calcNorm(InputArray src, OutputArray dst, int normType, InputArray mask = noArray(),
                         Stream& stream = Stream::Null());

/** Of the difference between two images of one size and type. */
CV_EXPORTS double norm(InputArray src1, InputArray src2, int normType = NORM_L2);

/** `dst` is as for calcNorm, except that the NORM_L1 of CV_8UC1 images is 32S, and saturates. */
CV_EXPORTS void calcNormDiff(InputArray src1, InputArray src2, OutputArray dst,
                             int normType = NORM_L2, Stream& stream = Stream::Null());

/** Scales an image so that its NORM_INF, NORM_L1 or NORM_L2 is `alpha`, or for NORM_MINMAX, so that
 * it runs from the lesser of `alpha` and `beta` to the greater. `dst` has the depth of `dtype` or,
 * for -1, of `src`.
 *
 * Outside the mask, `dst` becomes 0, as in cv::cuda. If it is `src` or overlaps it, those pixels
 * keep their values instead.
 */
CV_EXPORTS void normalize(InputArray src, OutputArray dst, double alpha, double beta, int norm_type,
                          int dtype, InputArray mask = noArray(), Stream& stream = Stream::Null());

/** @}
 * @name Extremes
 * NaNs are passed over. With no element left, the minimum is the largest value of the result's
 * depth, the maximum is its negative, and locations are -1. Any pointer may be null.
 * @{ */

/** Over all channels together. */
CV_EXPORTS void minMax(InputArray src, double* minVal, double* maxVal, InputArray mask = noArray());

/** `dst` is a row of two: 32S for integer images, 64F for 64F, and otherwise 32F. */
CV_EXPORTS void findMinMax(InputArray src, OutputArray dst, InputArray mask = noArray(),
                           Stream& stream = Stream::Null());

/** Of one channel. Among equal elements, the location is the first in reading order. */
CV_EXPORTS void minMaxLoc(InputArray src, double* minVal, double* maxVal, Point* minLoc,
                          Point* maxLoc, InputArray mask = noArray());

/** Each output is a column of two. `loc` is 32S, and holds `y * src.cols + x`. */
CV_EXPORTS void findMinMaxLoc(InputArray src, OutputArray minMaxVals, OutputArray loc,
                              InputArray mask = noArray(), Stream& stream = Stream::Null());

/** @} */

/** Of one channel. The count stops at the largest int. */
CV_EXPORTS int countNonZero(InputArray src);

/** @overload
 * `dst` is one 32S number.
 */
CV_EXPORTS void countNonZero(InputArray src, OutputArray dst, Stream& stream = Stream::Null());

/** Folds an image of 1 to 4 channels into one row, for a `dim` of 0, or one column, for 1.
 *
 * `reduceOp` is one of cv::ReduceTypes. `vec` has the depth of `dtype` or, for -1, of `mtx`, in
 * which sums may saturate.
 */
CV_EXPORTS void reduce(InputArray mtx, OutputArray vec, int dim, int reduceOp, int dtype = -1,
                       Stream& stream = Stream::Null());

/** The sum of all pixels above and to the left, for 1 to 4 channels. It is a pixel larger each way:
 * 32S for 8U, wrapping as on the CPU, and otherwise 64F.
 */
CV_EXPORTS void integral(InputArray src, OutputArray sum, Stream& stream = Stream::Null());

/** The same of the squares, in 64F. */
CV_EXPORTS void sqrIntegral(InputArray src, OutputArray sqsum, Stream& stream = Stream::Null());

/** The standard deviation in `rect`, moved to each position, as a CV_32FC1 image of the size of
 * `src`. `src` is a CV_32SC1 integral and `sqr` the CV_64FC1 one of the squares. A window is cut to
 * the image, and gives 0 if nothing is left. Its sum must fit in 32 bits.
 */
CV_EXPORTS void rectStdDev(InputArray src, InputArray sqr, OutputArray dst, Rect rect,
                           Stream& stream = Stream::Null());

} // namespace warpcv
} // namespace cv

#endif

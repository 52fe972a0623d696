// SPDX-License-Identifier: Apache-2.0
/** @file
 * The reductions of cv::cuda's cudaarithm module, with its arguments and conventions.
 *
 * Images have any depth. A mask is CV_8UC1, whatever the image's channel count. Results are bitwise
 * reproducible on one model of GPU.
 *
 * The forms that return their result use the default stream, and wait. The forms that take a stream
 * do not wait if the output is a GpuMat or a HostMem of the right size and type.
 */
#ifndef OPENCV_WARPCV_REDUCE_HPP
#define OPENCV_WARPCV_REDUCE_HPP

#include "opencv2/warpcv/core.hpp"

namespace cv {
namespace warpcv {

/** @name Sums
 * Each of 1 to 4 channels is summed separately. `dst` is one 64F pixel.
 * @{ */

/** Returns the sum of the elements. */
CV_EXPORTS Scalar sum(InputArray src, InputArray mask = noArray());
/** Writes the sum of the elements to `dst`. */
CV_EXPORTS void calcSum(InputArray src, OutputArray dst, InputArray mask = noArray(),
                        Stream& stream = Stream::Null());
/** Returns the sum of the absolute values. */
CV_EXPORTS Scalar absSum(InputArray src, InputArray mask = noArray());
/** Writes the sum of the absolute values to `dst`. */
CV_EXPORTS void calcAbsSum(InputArray src, OutputArray dst, InputArray mask = noArray(),
                           Stream& stream = Stream::Null());
/** Returns the sum of the squares. */
CV_EXPORTS Scalar sqrSum(InputArray src, InputArray mask = noArray());
/** Writes the sum of the squares to `dst`. */
CV_EXPORTS void calcSqrSum(InputArray src, OutputArray dst, InputArray mask = noArray(),
                           Stream& stream = Stream::Null());

/** Computes the mean and standard deviation of each channel.
 *
 * `dst` is a row of two 64F pixels: the means, and then the standard deviations.
 */
CV_EXPORTS void meanStdDev(InputArray src, OutputArray dst, InputArray mask,
                           Stream& stream = Stream::Null());
/** @overload */
CV_EXPORTS void meanStdDev(InputArray mtx, OutputArray dst, Stream& stream = Stream::Null());
/** @overload */
CV_EXPORTS void meanStdDev(InputArray src, Scalar& mean, Scalar& stddev, InputArray mask);
/** @overload */
CV_EXPORTS void meanStdDev(InputArray mtx, Scalar& mean, Scalar& stddev);

/** @}
 * @name Norms
 * A norm is NORM_INF, NORM_L1, NORM_L2 or NORM_L2SQR, and covers all channels together.
 * @{ */

/** Returns the norm of an image. */
CV_EXPORTS double norm(InputArray src1, int normType, InputArray mask = noArray());

/** Writes the norm of an image to `dst`.
 *
 * `dst` is one 64F number, except that for NORM_INF it has the depth that findMinMax gives.
 */
CV_EXPORTS void calcNorm(InputArray src, OutputArray dst, int normType, InputArray mask = noArray(),
                         Stream& stream = Stream::Null());

/** Returns the norm of the difference between two images of the same size and type. */
CV_EXPORTS double norm(InputArray src1, InputArray src2, int normType = NORM_L2);

/** Writes the norm of the difference between two images to `dst`.
 *
 * `dst` is as for calcNorm, except that the NORM_L1 of CV_8UC1 images is 32S, and saturates.
 */
CV_EXPORTS void calcNormDiff(InputArray src1, InputArray src2, OutputArray dst,
                             int normType = NORM_L2, Stream& stream = Stream::Null());

/** Scales an image to a given norm or range of values.
 *
 * For NORM_INF, NORM_L1 or NORM_L2, the norm becomes `alpha`. For NORM_MINMAX, the values range
 * from the smaller of `alpha` and `beta` to the larger. `dst` has the depth of `dtype`, or that of
 * `src` if `dtype` is -1.
 *
 * Outside the mask, `dst` becomes 0, as in cv::cuda. If it is `src` or overlaps it, those pixels
 * keep their values instead.
 */
CV_EXPORTS void normalize(InputArray src, OutputArray dst, double alpha, double beta, int norm_type,
                          int dtype, InputArray mask = noArray(), Stream& stream = Stream::Null());

/** @}
 * @name Minimum and maximum
 * NaNs are ignored. If no element is left, the minimum is the largest value of the result's depth,
 * the maximum is its negative, and locations are -1. Any pointer may be null.
 * @{ */

/** Finds the minimum and maximum over all channels together. */
CV_EXPORTS void minMax(InputArray src, double* minVal, double* maxVal, InputArray mask = noArray());

/** Writes the minimum and maximum to `dst`.
 *
 * `dst` is a row of two elements: 32S for integer images, 64F for 64F, and otherwise 32F.
 */
CV_EXPORTS void findMinMax(InputArray src, OutputArray dst, InputArray mask = noArray(),
                           Stream& stream = Stream::Null());

/** Finds the minimum and maximum of a single-channel image, and their locations.
 *
 * Among equal elements, the location is the first in row-major order.
 */
CV_EXPORTS void minMaxLoc(InputArray src, double* minVal, double* maxVal, Point* minLoc,
                          Point* maxLoc, InputArray mask = noArray());

/** Writes the minimum and maximum to `minMaxVals`, and their locations to `loc`.
 *
 * Each output is a column of two elements. `loc` is 32S, and holds `y * src.cols + x`.
 */
CV_EXPORTS void findMinMaxLoc(InputArray src, OutputArray minMaxVals, OutputArray loc,
                              InputArray mask = noArray(), Stream& stream = Stream::Null());

/** @} */

/** Counts the non-zero elements of a single-channel image. The count saturates at INT_MAX. */
CV_EXPORTS int countNonZero(InputArray src);

/** @overload
 * `dst` is one 32S number.
 */
CV_EXPORTS void countNonZero(InputArray src, OutputArray dst, Stream& stream = Stream::Null());

/** Reduces an image of 1 to 4 channels to one row if `dim` is 0, or to one column if it is 1.
 *
 * `reduceOp` is one of cv::ReduceTypes. `vec` has the depth of `dtype`, or that of `mtx` if `dtype`
 * is -1. Sums may saturate in that depth.
 */
CV_EXPORTS void reduce(InputArray mtx, OutputArray vec, int dim, int reduceOp, int dtype = -1,
                       Stream& stream = Stream::Null());

/** Computes the integral image: the sum of all pixels above and to the left of each position.
 *
 * `src` has 1 to 4 channels, and `sum` has one more row and column. It is 32S for 8U, where it
 * wraps on overflow as on the CPU, and otherwise 64F.
 */
CV_EXPORTS void integral(InputArray src, OutputArray sum, Stream& stream = Stream::Null());

/** Computes the integral image of the squared pixels, in 64F. See integral. */
CV_EXPORTS void sqrIntegral(InputArray src, OutputArray sqsum, Stream& stream = Stream::Null());

/** Computes the standard deviation in a sliding window, from integral images.
 *
 * The window is `rect`, moved to each position. `src` is a CV_32SC1 integral image, `sqr` is the
 * CV_64FC1 integral of the squares, and `dst` is CV_32FC1 with the size of `src`. A window is
 * clipped to the image, and gives 0 if it is then empty. Its sum must fit in 32 bits.
 */
CV_EXPORTS void rectStdDev(InputArray src, InputArray sqr, OutputArray dst, Rect rect,
                           Stream& stream = Stream::Null());

} // namespace warpcv
} // namespace cv

#endif

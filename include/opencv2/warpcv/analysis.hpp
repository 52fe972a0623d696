// SPDX-License-Identifier: Apache-2.0
/** @file
 * Second derivatives, Gaussian images and planar grey.
 *
 * A bad argument throws cv::Exception before an output is touched.
 */
#ifndef OPENCV_WARPCV_ANALYSIS_HPP
#define OPENCV_WARPCV_ANALYSIS_HPP

#include "opencv2/warpcv/batch.hpp"

namespace cv {
namespace warpcv {

/** The second derivatives of an image at a scale, with x across and y down.
 *
 * As in scikit-image's `hessian_matrix` with `use_gaussian_derivatives=True`, each is two first
 * derivatives of a Gaussian of `sigma / sqrt(2)`, both with the border. Integers are not rescaled.
 *
 * @param src Any depth but 32S, with 1 to 4 channels. It may overlap an output.
 * @param hxx 32F, or 64F for a 64F image, like the next two.
 * @param hxy The mixed derivative.
 * @param hyy The second derivative down.
 * @param sigma From 0.1 to 1000.
 * @param borderMode A constant border is 0, which is scikit-image's default.
 * @param stream On the default stream, the call returns when the work is done.
 */
CV_EXPORTS void hessianMatrix(InputArray src, OutputArray hxx, OutputArray hxy, OutputArray hyy,
                              double sigma = 1, int borderMode = BORDER_DEFAULT,
                              cuda::Stream& stream = cuda::Stream::Null());

/** Both eigenvalues of the matrix [hxx hxy; hxy hyy] at each element, in one launch.
 *
 * The inputs have one size and type, of any depth but 32S. The outputs are 32F, or 64F for 64F, and
 * each may be one of the inputs.
 */
CV_EXPORTS void hessianEigenvalues(InputArray hxx, InputArray hxy, InputArray hyy,
                                   OutputArray larger, OutputArray smaller,
                                   cuda::Stream& stream = cuda::Stream::Null());

/** Makes `peak * exp(-(dx / sigma.width)^2 / 2 - (dy / sigma.height)^2 / 2)`, where (dx, dy) is a
 * pixel's index less `center`, which may lie anywhere.
 *
 * `ddepth` is 8U, 8S, 16U, 16S, 16F or 32F.
 */
CV_EXPORTS void gaussianImage(OutputArray dst, const Size& size, const Point2d& center,
                              const Size2d& sigma, double peak = 1, int ddepth = CV_32F,
                              cuda::Stream& stream = cuda::Stream::Null());

/** Makes a gaussianImage for each keypoint of each image, in one launch.
 *
 * @param keypoints A row for each of N images, with K keypoints: CV_32FC2, or CV_32FC3 with a peak
 * after each x and y. N and K are up to 65,535. One that is not finite gives a map of zeros.
 * @param maps N x K x height x width. It must not overlap `keypoints`.
 * @param size Of a map, in whose pixels the keypoints and `sigma` are.
 * @param sigma Positive.
 * @param ddepth 8U, 8S, 16U, 16F or 32F.
 * @param stream On the default stream, the call returns when the work is done.
 */
CV_EXPORTS void keypointHeatMaps(InputArray keypoints, const BlobOutput& maps, const Size& size,
                                 double sigma, int ddepth = CV_32F,
                                 cuda::Stream& stream = cuda::Stream::Null());

/** Makes grey of three planes, with cv::cvtColor's weights and rounding.
 *
 * @param src 8U, 16U, 16F or 32F: a blob of N x 3 x H x W, or images of one channel that hold their
 * planes below each other.
 * @param dst N x 1 x H x W, or images a third as high. It may overlap `src`.
 * @param code COLOR_RGB2GRAY or COLOR_BGR2GRAY.
 * @param stream On the default stream, the call returns when the work is done.
 */
CV_EXPORTS void planarToGray(const Batch& src, const BatchOutput& dst, int code = COLOR_RGB2GRAY,
                             cuda::Stream& stream = cuda::Stream::Null());

} // namespace warpcv
} // namespace cv

#endif

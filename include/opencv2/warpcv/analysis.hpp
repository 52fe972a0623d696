// SPDX-License-Identifier: Apache-2.0
/** @file
 * Hessian matrices, Gaussian images and heat maps, and planar colour to grey.
 *
 * A bad argument throws cv::Exception before an output is touched.
 */
#ifndef OPENCV_WARPCV_ANALYSIS_HPP
#define OPENCV_WARPCV_ANALYSIS_HPP

#include "opencv2/warpcv/batch.hpp"

namespace cv {
namespace warpcv {

/** Computes the second derivatives of an image at the scale `sigma`.
 *
 * As in scikit-image's `hessian_matrix` with `use_gaussian_derivatives=True`, each result comes
 * from filtering twice with a first derivative of a Gaussian of `sigma / sqrt(2)`, and both passes
 * apply the border. x is horizontal and y is vertical. Integer images are not rescaled.
 *
 * @param src Any depth but 32S, with 1 to 4 channels. It may overlap an output.
 * @param hxx The horizontal second derivative. All three outputs are 32F, or 64F for a 64F image.
 * @param hxy The mixed derivative.
 * @param hyy The vertical second derivative.
 * @param sigma From 0.1 to 1000.
 * @param borderMode A constant border is 0, which is scikit-image's default.
 * @param stream On the default stream, the call returns when the work is done.
 */
CV_EXPORTS void hessianMatrix(InputArray src, OutputArray hxx, OutputArray hxy, OutputArray hyy,
                              double sigma = 1, int borderMode = BORDER_DEFAULT,
                              cuda::Stream& stream = cuda::Stream::Null());

/** Computes both eigenvalues of the matrix [hxx hxy; hxy hyy] at each element, in one launch.
 *
 * The inputs have the same size and type, of any depth but 32S. The outputs are 32F, or 64F for 64F
 * inputs, and each may be one of the inputs.
 */
CV_EXPORTS void hessianEigenvalues(InputArray hxx, InputArray hxy, InputArray hyy,
                                   OutputArray larger, OutputArray smaller,
                                   cuda::Stream& stream = cuda::Stream::Null());

/** Fills an image with a two-dimensional Gaussian.
 *
 * Each pixel is `peak * exp(-(dx / sigma.width)^2 / 2 - (dy / sigma.height)^2 / 2)`, where (dx, dy)
 * is the pixel's index minus `center`. The centre may lie anywhere.
 *
 * `ddepth` is 8U, 8S, 16U, 16S, 16F or 32F.
 */
CV_EXPORTS void gaussianImage(OutputArray dst, const Size& size, const Point2d& center,
                              const Size2d& sigma, double peak = 1, int ddepth = CV_32F,
                              cuda::Stream& stream = cuda::Stream::Null());

/** Makes a heat map, as gaussianImage does, for each keypoint of each image, in one launch.
 *
 * @param keypoints A row of K keypoints for each of N images: CV_32FC2, or CV_32FC3 with a peak
 * value after each x and y. N and K are up to 65,535. A keypoint that is not finite gives a map of
 * zeros.
 * @param maps The output, N x K x height x width. It must not overlap `keypoints`.
 * @param size The size of each map. The keypoints and `sigma` are in a map's pixels.
 * @param sigma The standard deviation, which must be positive.
 * @param ddepth 8U, 8S, 16U, 16F or 32F.
 * @param stream On the default stream, the call returns when the work is done.
 */
CV_EXPORTS void keypointHeatMaps(InputArray keypoints, const BlobOutput& maps, const Size& size,
                                 double sigma, int ddepth = CV_32F,
                                 cuda::Stream& stream = cuda::Stream::Null());

/** Converts three colour planes to grey, with cv::cvtColor's weights and rounding.
 *
 * @param src 8U, 16U, 16F or 32F: an N x 3 x H x W blob, or single-channel images that each hold
 * three planes stacked vertically.
 * @param dst An N x 1 x H x W blob, or images a third as high. It may overlap `src`.
 * @param code COLOR_RGB2GRAY or COLOR_BGR2GRAY.
 * @param stream On the default stream, the call returns when the work is done.
 */
CV_EXPORTS void planarToGray(const Batch& src, const BatchOutput& dst, int code = COLOR_RGB2GRAY,
                             cuda::Stream& stream = cuda::Stream::Null());

} // namespace warpcv
} // namespace cv

#endif

// SPDX-License-Identifier: Apache-2.0
/** @file
 * Augmentation of a batch, with parameters for each image.
 *
 * One launch can process at least 32 images. Given an explicit stream and outputs that already
 * exist on the device, no call allocates or waits. A bad argument throws cv::Exception before an
 * output is touched.
 *
 * A BatchOutput may overlap its Batch, which is copied to scratch memory first where that is
 * needed. An empty list of images gives an empty list.
 */
#ifndef OPENCV_WARPCV_AUGMENT_HPP
#define OPENCV_WARPCV_AUGMENT_HPP

#include "opencv2/warpcv/augment_params.hpp"
#include "opencv2/warpcv/batch.hpp"

#include <cstdint>

namespace cv {
namespace warpcv {

/** Makes a blob from a batch, applying a separate affine warp to each image.
 *
 * @param images As for blobFromImagesWithParams.
 * @param warps One for each image. See getAffineWarp.
 * @param blob The output, which must not overlap an image.
 * @param param Its `size` must be given, and its other geometry fields are ignored. The background
 * is `borderValue`, or follows `borderMode`. `interpolation` applies to each sample, and is
 * INTER_NEAREST, INTER_LINEAR or INTER_CUBIC.
 * @param stream On the default stream, the call returns when the work is done.
 */
CV_EXPORTS void blobFromWarps(InputArrayOfArrays images, const std::vector<AffineWarp>& warps,
                              const BlobOutput& blob, const Image2BlobParams& param,
                              cuda::Stream& stream = cuda::Stream::Null());

/** Adjusts the contrast of each image, and then its gamma.
 *
 * A value is mapped from `range` to v in [0, 1], and clamped; NaN becomes black. It is then blended
 * with f(v), which has the weight `|contrast|`, raised to the power of `gamma * channelGamma`, and
 * mapped back. For a positive contrast, f is the logistic curve of slope 12.558 about 0.5, rescaled
 * to pass through (0, 0) and (1, 1). For a negative contrast, f is the inverse of that curve.
 *
 * `src` has 1 to 4 channels, and `dst` may be the same batch.
 */
CV_EXPORTS void adjustLighting(const Batch& src, const BatchOutput& dst,
                               const PerImage<Lighting>& lighting, const ValueRange& range,
                               cuda::Stream& stream = cuda::Stream::Null());

/** Returns the kernel size that gaussianBlur uses for `sigma`.
 *
 * It is `max(3, int(6.6 * sigma - 2.3) | 1)`, limited to `maxSize`.
 */
CV_EXPORTS int getGaussianBlurSize(double sigma, int maxSize = 41);

/** Blurs each image with its own sigma, as cv::GaussianBlur does with getGaussianBlurSize.
 *
 * @param src A planar blob may have any number of channels.
 * @param dst If it overlaps `src`, the source is copied first.
 * @param sigma An image whose sigma is 0 is copied.
 * @param maxSize The maximum kernel size: odd, from 3 to 255.
 * @param borderMode A constant border is 0.
 * @param stream On the default stream, the call returns when the work is done.
 */
CV_EXPORTS void gaussianBlur(const Batch& src, const BatchOutput& dst,
                             const PerImage<double>& sigma, int maxSize = 41,
                             int borderMode = BORDER_DEFAULT,
                             cuda::Stream& stream = cuda::Stream::Null());

/** Fills images or a blob, of 1 to 4 channels, with random values.
 *
 * Integers saturate. As with cv::randu, uniform integers range from `low` up to but not including
 * `high`.
 *
 * A value depends only on its distribution, the seed, its image's index and its position in that
 * image. A CUDA graph keeps the seed that it was captured with.
 */
CV_EXPORTS void fillRandom(const Batch& dst, const PerImage<Noise>& noise, std::uint64_t seed,
                           cuda::Stream& stream = cuda::Stream::Null());

/** Adds random noise to each image.
 *
 * It adds the values that fillRandom would write to a float image, and then rounds and saturates.
 * `dst` may be the same batch as `src`.
 */
CV_EXPORTS void addNoise(const Batch& src, const BatchOutput& dst, const PerImage<Noise>& noise,
                         std::uint64_t seed, cuda::Stream& stream = cuda::Stream::Null());

} // namespace warpcv
} // namespace cv

#endif

// SPDX-License-Identifier: Apache-2.0
/** @file
 * The per-element functions of cv::cuda's cudaarithm module, with its arguments and conventions,
 * and free forms of GpuMat's convertTo, setTo and copyTo.
 *
 * Images are 8U, 8S, 16U, 16S, 32S, 16F, 32F or 64F. Integer results round half to even and
 * saturate. One of two operands may be a Scalar, Vec or double, for images of up to 4 channels;
 * a double fills channel 0 alone.
 *
 * A mask is 8U, with one channel or the image's. Outside it the output is not written, or is 0 if
 * the call created it. A `dtype` is the output's depth: -1 is that of the images, which must then
 * have the same one.
 *
 * The output may overlap an input, which is copied first unless it is the very same image. Host
 * arrays are copied, and the call then waits. A bad argument throws cv::Exception before the output
 * is touched.
 */
#ifndef OPENCV_WARPCV_ARITHM_HPP
#define OPENCV_WARPCV_ARITHM_HPP

#include "opencv2/warpcv/core.hpp"

namespace cv {
namespace warpcv {

/** @name Arithmetic
 * @{ */

CV_EXPORTS void add(InputArray src1, InputArray src2, OutputArray dst, InputArray mask = noArray(),
                    int dtype = -1, Stream& stream = Stream::Null());
CV_EXPORTS void subtract(InputArray src1, InputArray src2, OutputArray dst,
                         InputArray mask = noArray(), int dtype = -1,
                         Stream& stream = Stream::Null());

/** `scale * src1 * src2`. A CV_8UC4 or CV_16SC4 image also takes a CV_32FC1 one, with a factor for
 * each pixel.
 */
CV_EXPORTS void multiply(InputArray src1, InputArray src2, OutputArray dst, double scale = 1,
                         int dtype = -1, Stream& stream = Stream::Null());

/** `scale * src1 / src2`, with the operands of multiply. Division by 0 gives 0, for floats too. Two
 * integer images of one depth, with a scale of 1 and an integer output no narrower, truncate.
 */
CV_EXPORTS void divide(InputArray src1, InputArray src2, OutputArray dst, double scale = 1,
                       int dtype = -1, Stream& stream = Stream::Null());

CV_EXPORTS void absdiff(InputArray src1, InputArray src2, OutputArray dst,
                        Stream& stream = Stream::Null());

/** `alpha * src1 + beta * src2 + gamma`, of two images. A `dtype` of -1 is the wider depth. */
CV_EXPORTS void addWeighted(InputArray src1, double alpha, InputArray src2, double beta,
                            double gamma, OutputArray dst, int dtype = -1,
                            Stream& stream = Stream::Null());

/** `alpha * src1 + src2`, of two images. */
CV_EXPORTS void scaleAdd(InputArray src1, double alpha, InputArray src2, OutputArray dst,
                         Stream& stream = Stream::Null());

CV_EXPORTS void abs(InputArray src, OutputArray dst, Stream& stream = Stream::Null());
CV_EXPORTS void sqr(InputArray src, OutputArray dst, Stream& stream = Stream::Null());
/** As in cv::cuda, an integer image gets the whole part of the root. */
CV_EXPORTS void sqrt(InputArray src, OutputArray dst, Stream& stream = Stream::Null());
CV_EXPORTS void exp(InputArray src, OutputArray dst, Stream& stream = Stream::Null());
/** As in cv::cuda, an integer image gets the whole part of the logarithm. */
CV_EXPORTS void log(InputArray src, OutputArray dst, Stream& stream = Stream::Null());

/** A negative element counts by its size, and stays negative if the power's whole part is odd. */
CV_EXPORTS void pow(InputArray src, double power, OutputArray dst, Stream& stream = Stream::Null());

/** @}
 * @name Comparison
 * @{ */

/** 255 where the cv::CmpTypes relation holds, and otherwise 0, for each channel. An integer image
 * is compared with a scalar exactly, even with one that its depth cannot hold. But as in cv::cuda,
 * 8S is compared with 127 in place of a whole number from 128 to 255.
 */
CV_EXPORTS void compare(InputArray src1, InputArray src2, OutputArray dst, int cmpop,
                        Stream& stream = Stream::Null());

/** A NaN loses. Here a double applies to every channel. */
CV_EXPORTS void min(InputArray src1, InputArray src2, OutputArray dst,
                    Stream& stream = Stream::Null());

/** @copydoc min */
CV_EXPORTS void max(InputArray src1, InputArray src2, OutputArray dst,
                    Stream& stream = Stream::Null());

/** `type` is one of the first five cv::ThresholdTypes. With THRESH_OTSU added, for CV_8UC1, the
 * call finds the threshold itself, and waits for the stream to do so.
 *
 * @return The threshold applied, which for an integer image is whole.
 */
CV_EXPORTS double threshold(InputArray src, OutputArray dst, double thresh, double maxval, int type,
                            Stream& stream = Stream::Null());

/** A CV_8UC1 image that is 255 where each of 1 to 4 channels is within its bounds, inclusive. For
 * an integer image, they are first rounded half away from zero.
 */
CV_EXPORTS void inRange(InputArray src, const Scalar& lowerb, const Scalar& upperb, OutputArray dst,
                        Stream& stream = Stream::Null());

/** @}
 * @name Bits
 * A scalar is first converted to the image's type. For a signed one it may also be given as
 * unsigned bits, such as 0xFF00.
 * @{ */

CV_EXPORTS void bitwise_not(InputArray src, OutputArray dst, InputArray mask = noArray(),
                            Stream& stream = Stream::Null());
CV_EXPORTS void bitwise_and(InputArray src1, InputArray src2, OutputArray dst,
                            InputArray mask = noArray(), Stream& stream = Stream::Null());
CV_EXPORTS void bitwise_or(InputArray src1, InputArray src2, OutputArray dst,
                           InputArray mask = noArray(), Stream& stream = Stream::Null());
CV_EXPORTS void bitwise_xor(InputArray src1, InputArray src2, OutputArray dst,
                            InputArray mask = noArray(), Stream& stream = Stream::Null());

/** Shifts each of 1 to 4 integer channels by its own count, 0 or more. Bits shifted out are lost.
 */
CV_EXPORTS void lshift(InputArray src, Scalar_<int> val, OutputArray dst,
                       Stream& stream = Stream::Null());
/** @overload */
CV_EXPORTS void lshift(InputArray src, Scalar val, OutputArray dst,
                       Stream& stream = Stream::Null());

/** As lshift. Signed elements keep their sign. */
CV_EXPORTS void rshift(InputArray src, Scalar_<int> val, OutputArray dst,
                       Stream& stream = Stream::Null());
/** @overload */
CV_EXPORTS void rshift(InputArray src, Scalar val, OutputArray dst,
                       Stream& stream = Stream::Null());

/** @}
 * @name With a Scalar
 * The same as the functions above, under the names that cv::cuda has for its bindings.
 * @{ */

CV_EXPORTS void addWithScalar(InputArray src1, Scalar src2, OutputArray dst,
                              InputArray mask = noArray(), int dtype = -1,
                              Stream& stream = Stream::Null());
CV_EXPORTS void subtractWithScalar(InputArray src1, Scalar src2, OutputArray dst,
                                   InputArray mask = noArray(), int dtype = -1,
                                   Stream& stream = Stream::Null());
CV_EXPORTS void multiplyWithScalar(InputArray src1, Scalar src2, OutputArray dst, double scale = 1,
                                   int dtype = -1, Stream& stream = Stream::Null());
CV_EXPORTS void divideWithScalar(InputArray src1, Scalar src2, OutputArray dst, double scale = 1,
                                 int dtype = -1, Stream& stream = Stream::Null());
CV_EXPORTS void absdiffWithScalar(InputArray src1, Scalar src2, OutputArray dst,
                                  Stream& stream = Stream::Null());
CV_EXPORTS void compareWithScalar(InputArray src1, Scalar src2, OutputArray dst, int cmpop,
                                  Stream& stream = Stream::Null());
CV_EXPORTS void minWithScalar(InputArray src1, Scalar src2, OutputArray dst,
                              Stream& stream = Stream::Null());
CV_EXPORTS void maxWithScalar(InputArray src1, Scalar src2, OutputArray dst,
                              Stream& stream = Stream::Null());
CV_EXPORTS void bitwise_and_with_scalar(InputArray src1, Scalar src2, OutputArray dst,
                                        InputArray mask = noArray(),
                                        Stream& stream = Stream::Null());
CV_EXPORTS void bitwise_or_with_scalar(InputArray src1, Scalar src2, OutputArray dst,
                                       InputArray mask = noArray(),
                                       Stream& stream = Stream::Null());
CV_EXPORTS void bitwise_xor_with_scalar(InputArray src1, Scalar src2, OutputArray dst,
                                        InputArray mask = noArray(),
                                        Stream& stream = Stream::Null());

/** @}
 * @name Polar coordinates
 * Images are 32F or 64F. A pair is two images of one type, or the two channels of one. Angles run
 * from 0 to a full turn.
 * @{ */

CV_EXPORTS void magnitude(InputArray x, InputArray y, OutputArray magnitude,
                          Stream& stream = Stream::Null());
CV_EXPORTS void magnitude(InputArray xy, OutputArray magnitude, Stream& stream = Stream::Null());
CV_EXPORTS void magnitudeSqr(InputArray x, InputArray y, OutputArray magnitude,
                             Stream& stream = Stream::Null());
CV_EXPORTS void magnitudeSqr(InputArray xy, OutputArray magnitude, Stream& stream = Stream::Null());
CV_EXPORTS void phase(InputArray x, InputArray y, OutputArray angle, bool angleInDegrees = false,
                      Stream& stream = Stream::Null());
CV_EXPORTS void phase(InputArray xy, OutputArray angle, bool angleInDegrees = false,
                      Stream& stream = Stream::Null());
CV_EXPORTS void cartToPolar(InputArray x, InputArray y, OutputArray magnitude, OutputArray angle,
                            bool angleInDegrees = false, Stream& stream = Stream::Null());
CV_EXPORTS void cartToPolar(InputArray xy, OutputArray magnitude, OutputArray angle,
                            bool angleInDegrees = false, Stream& stream = Stream::Null());
CV_EXPORTS void cartToPolar(InputArray xy, OutputArray magnitudeAngle, bool angleInDegrees = false,
                            Stream& stream = Stream::Null());

/** An empty `magnitude` is all ones. */
CV_EXPORTS void polarToCart(InputArray magnitude, InputArray angle, OutputArray x, OutputArray y,
                            bool angleInDegrees = false, Stream& stream = Stream::Null());
CV_EXPORTS void polarToCart(InputArray magnitude, InputArray angle, OutputArray xy,
                            bool angleInDegrees = false, Stream& stream = Stream::Null());
CV_EXPORTS void polarToCart(InputArray magnitudeAngle, OutputArray xy, bool angleInDegrees = false,
                            Stream& stream = Stream::Null());

/** @}
 * @name Conversion and copying
 * @{ */

/** `alpha * src + beta` in the depth of `rtype`, or for -1, of `src`. */
CV_EXPORTS void convertTo(InputArray src, OutputArray dst, int rtype, double alpha = 1,
                          double beta = 0, Stream& stream = Stream::Null());
/** @overload */
CV_EXPORTS void convertTo(InputArray src, OutputArray dst, int rtype, double alpha, Stream& stream);
/** @overload */
CV_EXPORTS void convertTo(InputArray src, OutputArray dst, int rtype, Stream& stream);

/** Fills an image of 1 to 4 channels. */
CV_EXPORTS void setTo(InputOutputArray image, Scalar value, InputArray mask = noArray(),
                      Stream& stream = Stream::Null());
/** @overload */
CV_EXPORTS void setTo(InputOutputArray image, Scalar value, Stream& stream);

CV_EXPORTS void copyTo(InputArray src, OutputArray dst, InputArray mask = noArray(),
                       Stream& stream = Stream::Null());
/** @overload */
CV_EXPORTS void copyTo(InputArray src, OutputArray dst, Stream& stream);

/** `lut` has 256 pixels of any depth, which is the output's. It has one channel, or as many as the
 * images to transform, up to 4. A GpuMat of one row is shared. Any other array is copied, and the
 * table then serves any GPU and outlives a device reset.
 */
CV_EXPORTS Ptr<LookUpTable> createLookUpTable(InputArray lut);

/** @} */

} // namespace warpcv
} // namespace cv

// Last, because it may reach WarpCV's stand-in for cv::cuda's header, which needs the functions.
#include "opencv2/warpcv/cuda_classes.hpp"

#endif

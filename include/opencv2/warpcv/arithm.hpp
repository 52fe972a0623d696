// SPDX-License-Identifier: Apache-2.0
/** @file
 * The per-element functions of cv::cuda's cudaarithm module, with its arguments and conventions,
 * and GpuMat's convertTo, setTo and copyTo as free functions.
 *
 * Images are 8U, 8S, 16U, 16S, 32S, 16F, 32F or 64F. Integer results are rounded half to even, and
 * saturate. For images of up to 4 channels, one of two operands may be a Scalar, Vec or double; a
 * double fills only channel 0.
 *
 * A mask is 8U, with one channel or as many as the image. Outside the mask the output is not
 * written, or is 0 if the call created it. `dtype` is the output's depth: -1 means the depth of the
 * input images, which must then be equal.
 *
 * The output may overlap an input, which is copied first unless it is exactly the same image. Host
 * arrays are copied to or from the GPU, and the call then waits. A bad argument throws
 * cv::Exception before the output is touched.
 */
#ifndef OPENCV_WARPCV_ARITHM_HPP
#define OPENCV_WARPCV_ARITHM_HPP

#include "opencv2/warpcv/core.hpp"

namespace cv {
namespace warpcv {

/** @name Arithmetic
 * @{ */

/** Computes `src1 + src2`. */
CV_EXPORTS void add(InputArray src1, InputArray src2, OutputArray dst, InputArray mask = noArray(),
                    int dtype = -1, Stream& stream = Stream::Null());
/** Computes `src1 - src2`. */
CV_EXPORTS void subtract(InputArray src1, InputArray src2, OutputArray dst,
                         InputArray mask = noArray(), int dtype = -1,
                         Stream& stream = Stream::Null());

/** Computes `scale * src1 * src2`.
 *
 * A CV_8UC4 or CV_16SC4 image may also be multiplied by a CV_32FC1 image, which holds one factor
 * for each pixel.
 */
CV_EXPORTS void multiply(InputArray src1, InputArray src2, OutputArray dst, double scale = 1,
                         int dtype = -1, Stream& stream = Stream::Null());

/** Computes `scale * src1 / src2`, and accepts the same operands as multiply.
 *
 * Division by 0 gives 0, for floats too. The quotient is truncated if both operands are integer
 * images of one depth, the scale is 1, and the output is an integer depth that is no narrower.
 */
CV_EXPORTS void divide(InputArray src1, InputArray src2, OutputArray dst, double scale = 1,
                       int dtype = -1, Stream& stream = Stream::Null());

/** Computes the absolute value of `src1 - src2`. */
CV_EXPORTS void absdiff(InputArray src1, InputArray src2, OutputArray dst,
                        Stream& stream = Stream::Null());

/** Computes `alpha * src1 + beta * src2 + gamma` for two images.
 *
 * A `dtype` of -1 means the wider of their depths.
 */
CV_EXPORTS void addWeighted(InputArray src1, double alpha, InputArray src2, double beta,
                            double gamma, OutputArray dst, int dtype = -1,
                            Stream& stream = Stream::Null());

/** Computes `alpha * src1 + src2` for two images. */
CV_EXPORTS void scaleAdd(InputArray src1, double alpha, InputArray src2, OutputArray dst,
                         Stream& stream = Stream::Null());

/** Computes the absolute value of each element. */
CV_EXPORTS void abs(InputArray src, OutputArray dst, Stream& stream = Stream::Null());
/** Squares each element. */
CV_EXPORTS void sqr(InputArray src, OutputArray dst, Stream& stream = Stream::Null());
/** Computes the square root of each element. As in cv::cuda, integer results are truncated. */
CV_EXPORTS void sqrt(InputArray src, OutputArray dst, Stream& stream = Stream::Null());
/** Computes the exponential of each element. */
CV_EXPORTS void exp(InputArray src, OutputArray dst, Stream& stream = Stream::Null());
/** Computes each element's natural logarithm. As in cv::cuda, integer results are truncated. */
CV_EXPORTS void log(InputArray src, OutputArray dst, Stream& stream = Stream::Null());

/** Raises each element to `power`.
 *
 * For a negative element the absolute value is used, and the result is negated if the integer part
 * of `power` is odd.
 */
CV_EXPORTS void pow(InputArray src, double power, OutputArray dst, Stream& stream = Stream::Null());

/** @}
 * @name Comparison
 * @{ */

/** Compares each channel, giving 255 where the cv::CmpTypes relation holds and 0 elsewhere.
 *
 * An integer image is compared with a scalar exactly, even if its depth cannot hold that scalar.
 * There is one exception, as in cv::cuda: for an 8S image, an integer from 128 to 255 acts as 127.
 */
CV_EXPORTS void compare(InputArray src1, InputArray src2, OutputArray dst, int cmpop,
                        Stream& stream = Stream::Null());

/** Computes the per-element minimum.
 *
 * If only one operand is NaN, the result is the other. Here a double applies to every channel.
 */
CV_EXPORTS void min(InputArray src1, InputArray src2, OutputArray dst,
                    Stream& stream = Stream::Null());

/** Computes the per-element maximum.
 *
 * If only one operand is NaN, the result is the other. Here a double applies to every channel.
 */
CV_EXPORTS void max(InputArray src1, InputArray src2, OutputArray dst,
                    Stream& stream = Stream::Null());

/** Applies a threshold to each element.
 *
 * `type` is one of the first five cv::ThresholdTypes. For CV_8UC1, THRESH_OTSU may be added: the
 * call then finds the threshold itself, and has to wait for the stream.
 *
 * @return The threshold that was applied, which is an integer for an integer image.
 */
CV_EXPORTS double threshold(InputArray src, OutputArray dst, double thresh, double maxval, int type,
                            Stream& stream = Stream::Null());

/** Marks the pixels whose channels all lie within inclusive bounds.
 *
 * `src` has 1 to 4 channels. `dst` is CV_8UC1, and is 255 at those pixels. For an integer image,
 * the bounds are first rounded half away from zero.
 */
CV_EXPORTS void inRange(InputArray src, const Scalar& lowerb, const Scalar& upperb, OutputArray dst,
                        Stream& stream = Stream::Null());

/** @}
 * @name Bits
 * A scalar is first converted to the image's type. For a signed type it may also be given as an
 * unsigned bit pattern, such as 0xFF00.
 * @{ */

/** Inverts every bit. */
CV_EXPORTS void bitwise_not(InputArray src, OutputArray dst, InputArray mask = noArray(),
                            Stream& stream = Stream::Null());
/** Computes the bitwise AND of two operands. */
CV_EXPORTS void bitwise_and(InputArray src1, InputArray src2, OutputArray dst,
                            InputArray mask = noArray(), Stream& stream = Stream::Null());
/** Computes the bitwise OR of two operands. */
CV_EXPORTS void bitwise_or(InputArray src1, InputArray src2, OutputArray dst,
                           InputArray mask = noArray(), Stream& stream = Stream::Null());
/** Computes the bitwise exclusive OR of two operands. */
CV_EXPORTS void bitwise_xor(InputArray src1, InputArray src2, OutputArray dst,
                            InputArray mask = noArray(), Stream& stream = Stream::Null());

/** Shifts each of 1 to 4 integer channels left by its own count.
 *
 * A count is 0 or more. Bits that are shifted out are lost.
 */
CV_EXPORTS void lshift(InputArray src, Scalar_<int> val, OutputArray dst,
                       Stream& stream = Stream::Null());
/** @overload */
CV_EXPORTS void lshift(InputArray src, Scalar val, OutputArray dst,
                       Stream& stream = Stream::Null());

/** Shifts right, with the arguments of lshift. Signed elements keep their sign. */
CV_EXPORTS void rshift(InputArray src, Scalar_<int> val, OutputArray dst,
                       Stream& stream = Stream::Null());
/** @overload */
CV_EXPORTS void rshift(InputArray src, Scalar val, OutputArray dst,
                       Stream& stream = Stream::Null());

/** @}
 * @name With a Scalar
 * These equal the functions above, under the names that cv::cuda uses for its language bindings.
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
 * Images are 32F or 64F. A pair of coordinates is two images of one type, or the two channels of
 * one image. Angles range from 0 to 2 pi radians, or to 360 degrees.
 * @{ */

/** Computes the length of each vector (x, y). */
CV_EXPORTS void magnitude(InputArray x, InputArray y, OutputArray magnitude,
                          Stream& stream = Stream::Null());
/** @overload */
CV_EXPORTS void magnitude(InputArray xy, OutputArray magnitude, Stream& stream = Stream::Null());
/** Computes the squared length of each vector (x, y). */
CV_EXPORTS void magnitudeSqr(InputArray x, InputArray y, OutputArray magnitude,
                             Stream& stream = Stream::Null());
/** @overload */
CV_EXPORTS void magnitudeSqr(InputArray xy, OutputArray magnitude, Stream& stream = Stream::Null());
/** Computes the angle of each vector (x, y). */
CV_EXPORTS void phase(InputArray x, InputArray y, OutputArray angle, bool angleInDegrees = false,
                      Stream& stream = Stream::Null());
/** @overload */
CV_EXPORTS void phase(InputArray xy, OutputArray angle, bool angleInDegrees = false,
                      Stream& stream = Stream::Null());
/** Computes the length and the angle of each vector (x, y). */
CV_EXPORTS void cartToPolar(InputArray x, InputArray y, OutputArray magnitude, OutputArray angle,
                            bool angleInDegrees = false, Stream& stream = Stream::Null());
/** @overload */
CV_EXPORTS void cartToPolar(InputArray xy, OutputArray magnitude, OutputArray angle,
                            bool angleInDegrees = false, Stream& stream = Stream::Null());
/** @overload */
CV_EXPORTS void cartToPolar(InputArray xy, OutputArray magnitudeAngle, bool angleInDegrees = false,
                            Stream& stream = Stream::Null());

/** Computes x and y from each length and angle. An empty `magnitude` means all ones. */
CV_EXPORTS void polarToCart(InputArray magnitude, InputArray angle, OutputArray x, OutputArray y,
                            bool angleInDegrees = false, Stream& stream = Stream::Null());
/** @overload */
CV_EXPORTS void polarToCart(InputArray magnitude, InputArray angle, OutputArray xy,
                            bool angleInDegrees = false, Stream& stream = Stream::Null());
/** @overload */
CV_EXPORTS void polarToCart(InputArray magnitudeAngle, OutputArray xy, bool angleInDegrees = false,
                            Stream& stream = Stream::Null());

/** @}
 * @name Conversion and copying
 * @{ */

/** Converts to another depth, computing `alpha * src + beta`.
 *
 * `dst` has the depth of `rtype`, or that of `src` if `rtype` is -1.
 */
CV_EXPORTS void convertTo(InputArray src, OutputArray dst, int rtype, double alpha = 1,
                          double beta = 0, Stream& stream = Stream::Null());
/** @overload */
CV_EXPORTS void convertTo(InputArray src, OutputArray dst, int rtype, double alpha, Stream& stream);
/** @overload */
CV_EXPORTS void convertTo(InputArray src, OutputArray dst, int rtype, Stream& stream);

/** Fills an image of 1 to 4 channels with a value. */
CV_EXPORTS void setTo(InputOutputArray image, Scalar value, InputArray mask = noArray(),
                      Stream& stream = Stream::Null());
/** @overload */
CV_EXPORTS void setTo(InputOutputArray image, Scalar value, Stream& stream);

/** Copies an image, or only the part under a mask. */
CV_EXPORTS void copyTo(InputArray src, OutputArray dst, InputArray mask = noArray(),
                       Stream& stream = Stream::Null());
/** @overload */
CV_EXPORTS void copyTo(InputArray src, OutputArray dst, Stream& stream);

/** Creates an object that maps 8-bit images through a look-up table.
 *
 * `lut` has 256 pixels of any depth, which becomes the output's depth. It has one channel, or as
 * many as the images to transform, up to 4. A GpuMat of one row is shared, not copied. Any other
 * array is copied, and the table then works on any GPU and survives a device reset.
 */
CV_EXPORTS Ptr<LookUpTable> createLookUpTable(InputArray lut);

/** @} */

} // namespace warpcv
} // namespace cv

// Included last: it may include WarpCV's drop-in cudaarithm.hpp, which needs the functions above.
#include "opencv2/warpcv/cuda_classes.hpp"

#endif

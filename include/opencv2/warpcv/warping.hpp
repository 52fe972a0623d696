// SPDX-License-Identifier: Apache-2.0
/** @file
 * The functions of cv::cuda's cudawarping module, with its arguments and its conventions.
 *
 * Images are 8U, 16U, 16S, 16F or 32F, with 1 to 4 channels. The output may overlap an input,
 * which is then copied first; warpAffine has one exception. Host arrays are copied, and the call
 * then waits. A bad argument throws cv::Exception before the output is touched.
 */
#ifndef OPENCV_WARPCV_WARPING_HPP
#define OPENCV_WARPCV_WARPING_HPP

#include "opencv2/warpcv/core.hpp"

#include <opencv2/imgproc.hpp>

namespace cv {
namespace warpcv {

/** Add this to resize's interpolation to get the result of cv::resize. */
constexpr int INTER_MATCH_CPU = 256;

/** Resizes an image.
 *
 * As in cv::cuda, and unlike cv::resize, output pixel x samples the source at `x * scale` in every
 * mode but Lanczos, and the cubic kernel has a = -0.5.
 *
 * @param src Any depth for the nearest modes, and any type if the size stays the same.
 * @param dst The output, with the type of `src`.
 * @param dsize The output size. If empty, it is the size of `src` times `fx` and `fy`, rounded.
 * @param fx The horizontal scale, used only if `dsize` is empty.
 * @param fy The vertical scale, used only if `dsize` is empty.
 * @param interpolation INTER_NEAREST, INTER_LINEAR, INTER_CUBIC, INTER_AREA or INTER_LANCZOS4, with
 * or without #INTER_MATCH_CPU. INTER_LINEAR_EXACT and INTER_NEAREST_EXACT always match the CPU.
 * @param stream On the default stream, the call returns when the work is done.
 */
CV_EXPORTS void resize(InputArray src, OutputArray dst, Size dsize, double fx = 0, double fy = 0,
                       int interpolation = INTER_LINEAR, Stream& stream = Stream::Null());

/** Samples `src` at the position that the maps give for each output pixel.
 *
 * Integer coordinates are pixel centres. As in cv::cuda, INTER_NEAREST truncates coordinates. NaN
 * counts as far outside the image.
 *
 * @param src May also be 32S.
 * @param dst The output, with the size of the maps.
 * @param xmap CV_32FC1, or CV_32FC2 or CV_16SC2 with both coordinates.
 * @param ymap CV_32FC1, or empty if `xmap` has both. With CV_16SC2 it may be the CV_16UC1 fractions
 * that cv::initUndistortRectifyMap and cv::convertMaps make, which INTER_NEAREST rounds.
 * @param interpolation INTER_NEAREST, INTER_LINEAR or INTER_CUBIC. With WARP_RELATIVE_MAP, the maps
 * hold offsets from the output pixel.
 * @param borderMode BORDER_CONSTANT, BORDER_REPLICATE, BORDER_REFLECT, BORDER_WRAP or
 * BORDER_REFLECT_101. Pixels outside a ROI are never read.
 * @param borderValue The value for BORDER_CONSTANT. It is blended into the image's edge.
 * @param stream On the default stream, the call returns when the work is done.
 */
CV_EXPORTS void remap(InputArray src, OutputArray dst, InputArray xmap, InputArray ymap,
                      int interpolation, int borderMode = BORDER_CONSTANT,
                      Scalar borderValue = Scalar(), Stream& stream = Stream::Null());

/** Applies an affine transform to an image, sampling it as remap does.
 *
 * `M` is a 2x3 host array that maps `src` to `dst`. `flags` is the interpolation, plus
 * WARP_INVERSE_MAP if `M` maps `dst` to `src`. A `dsize` of 0x0 means the size of `src`.
 *
 * With INTER_NEAREST, a matrix that is within rounding error of a 90-degree rotation or a flip is
 * treated as exact. As in cv::cuda, the call throws if `dst` starts at the same address as `src`.
 */
CV_EXPORTS void warpAffine(InputArray src, OutputArray dst, InputArray M, Size dsize,
                           int flags = INTER_LINEAR, int borderMode = BORDER_CONSTANT,
                           Scalar borderValue = Scalar(), Stream& stream = Stream::Null());

/** @overload */
inline void warpAffine(InputArray src, OutputArray dst, const Mat& M, Size dsize,
                       int flags = INTER_LINEAR, int borderMode = BORDER_CONSTANT,
                       Scalar borderValue = Scalar(), Stream& stream = Stream::Null())
{
    warpcv::warpAffine(src, dst, _InputArray(M), dsize, flags, borderMode, borderValue, stream);
}

/** @overload */
inline void warpAffine(InputArray src, OutputArray dst, const UMat& M, Size dsize,
                       int flags = INTER_LINEAR, int borderMode = BORDER_CONSTANT,
                       Scalar borderValue = Scalar(), Stream& stream = Stream::Null())
{
    warpcv::warpAffine(src, dst, _InputArray(M), dsize, flags, borderMode, borderValue, stream);
}

/** Applies a perspective transform to an image.
 *
 * It is as warpAffine, but `M` is 3x3 and the call also works in place. A pixel on the horizon,
 * where the homogeneous coordinate is 0, counts as far outside the image.
 */
CV_EXPORTS void warpPerspective(InputArray src, OutputArray dst, InputArray M, Size dsize,
                                int flags = INTER_LINEAR, int borderMode = BORDER_CONSTANT,
                                Scalar borderValue = Scalar(), Stream& stream = Stream::Null());

/** @overload */
inline void warpPerspective(InputArray src, OutputArray dst, const Mat& M, Size dsize,
                            int flags = INTER_LINEAR, int borderMode = BORDER_CONSTANT,
                            Scalar borderValue = Scalar(), Stream& stream = Stream::Null())
{
    warpcv::warpPerspective(src, dst, _InputArray(M), dsize, flags, borderMode, borderValue,
                            stream);
}

/** @overload */
inline void warpPerspective(InputArray src, OutputArray dst, const UMat& M, Size dsize,
                            int flags = INTER_LINEAR, int borderMode = BORDER_CONSTANT,
                            Scalar borderValue = Scalar(), Stream& stream = Stream::Null())
{
    warpcv::warpPerspective(src, dst, _InputArray(M), dsize, flags, borderMode, borderValue,
                            stream);
}

/** Builds the CV_32FC1 maps with which remap gives warpAffine's result.
 *
 * `inverse` has the meaning of WARP_INVERSE_MAP.
 */
CV_EXPORTS void buildWarpAffineMaps(InputArray M, bool inverse, Size dsize, OutputArray xmap,
                                    OutputArray ymap, Stream& stream = Stream::Null());

/** @overload */
inline void buildWarpAffineMaps(const Mat& M, bool inverse, Size dsize, GpuMat& xmap, GpuMat& ymap,
                                Stream& stream = Stream::Null())
{
    warpcv::buildWarpAffineMaps(_InputArray(M), inverse, dsize, _OutputArray(xmap),
                                _OutputArray(ymap), stream);
}

/** @overload */
inline void buildWarpAffineMaps(const UMat& M, bool inverse, Size dsize, GpuMat& xmap, GpuMat& ymap,
                                Stream& stream = Stream::Null())
{
    warpcv::buildWarpAffineMaps(_InputArray(M), inverse, dsize, _OutputArray(xmap),
                                _OutputArray(ymap), stream);
}

/** Builds the maps with which remap gives warpPerspective's result. See buildWarpAffineMaps. */
CV_EXPORTS void buildWarpPerspectiveMaps(InputArray M, bool inverse, Size dsize, OutputArray xmap,
                                         OutputArray ymap, Stream& stream = Stream::Null());

/** @overload */
inline void buildWarpPerspectiveMaps(const Mat& M, bool inverse, Size dsize, GpuMat& xmap,
                                     GpuMat& ymap, Stream& stream = Stream::Null())
{
    warpcv::buildWarpPerspectiveMaps(_InputArray(M), inverse, dsize, _OutputArray(xmap),
                                     _OutputArray(ymap), stream);
}

/** @overload */
inline void buildWarpPerspectiveMaps(const UMat& M, bool inverse, Size dsize, GpuMat& xmap,
                                     GpuMat& ymap, Stream& stream = Stream::Null())
{
    warpcv::buildWarpPerspectiveMaps(_InputArray(M), inverse, dsize, _OutputArray(xmap),
                                     _OutputArray(ymap), stream);
}

/** Rotates an image anticlockwise by `angle` degrees about the centre of its top left pixel, and
 * then shifts it. It is unrelated to cv::rotate.
 *
 * As in cv::cuda, it samples differently from warpAffine and warpPerspective. INTER_NEAREST rounds,
 * INTER_CUBIC is Lagrange interpolation, and pixels that the image does not cover are 0, with no
 * blending at the edge.
 */
CV_EXPORTS void rotate(InputArray src, OutputArray dst, Size dsize, double angle, double xShift = 0,
                       double yShift = 0, int interpolation = INTER_LINEAR,
                       Stream& stream = Stream::Null());

/** Blurs with a 5x5 Gaussian and keeps every other row and column. `src` may also be 32S. */
CV_EXPORTS void pyrDown(InputArray src, OutputArray dst, Stream& stream = Stream::Null());

/** Doubles the size and blurs with pyrDown's Gaussian. `src` may also be 32S. */
CV_EXPORTS void pyrUp(InputArray src, OutputArray dst, Stream& stream = Stream::Null());

} // namespace warpcv
} // namespace cv

#endif

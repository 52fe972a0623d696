// SPDX-License-Identifier: Apache-2.0
/** @file
 * The colour functions of cv::cuda's cudaimgproc module, with its arguments and its conventions.
 *
 * The output may overlap an input, which is copied first where that is needed. Host arrays are
 * copied, and the call then waits. A bad argument throws cv::Exception before the output is
 * touched.
 */
#ifndef OPENCV_WARPCV_COLOR_HPP
#define OPENCV_WARPCV_COLOR_HPP

#include "opencv2/warpcv/cuda_enums.hpp"

namespace cv {
namespace warpcv {

/** cvtColor codes that OpenCV lacks. They encode as its I420 codes do, but interleave the chroma.
 */
enum ExtraColorCodes {
    COLOR_RGB2YUV_NV12 = 512,
    COLOR_BGR2YUV_NV12 = 513,
    COLOR_RGB2YUV_NV21 = 514,
    COLOR_BGR2YUV_NV21 = 515,
    COLOR_RGBA2YUV_NV12 = COLOR_RGB2YUV_NV12,
    COLOR_BGRA2YUV_NV12 = COLOR_BGR2YUV_NV12,
    COLOR_RGBA2YUV_NV21 = COLOR_RGB2YUV_NV21,
    COLOR_BGRA2YUV_NV21 = COLOR_BGR2YUV_NV21
};

/** Converts between colour spaces.
 *
 * @param src 8U, 16U or 32F, as cv::cvtColor accepts for the code. Where the code takes three
 * channels, it also takes four.
 * @param dst The output, with the depth of `src`.
 * @param code Any of #ExtraColorCodes, or of cv::ColorConversionCodes but the VNG and EA ones.
 * @param dcn The output's channel count, or 0 for the code's default. It may be 3 or 4 for a
 * conversion to or from another colour space; otherwise it is ignored.
 * @param stream On the default stream, the call returns when the work is done.
 */
CV_EXPORTS void cvtColor(InputArray src, OutputArray dst, int code, int dcn = 0,
                         Stream& stream = Stream::Null());

/** Converts an NV12 or NV21 image whose planes are separate, as cvtColor does.
 *
 * `src1` is the luma. `src2` is the chroma, with half as many rows: CV_8UC2 of half the width, or
 * CV_8UC1 of the same width.
 */
CV_EXPORTS void cvtColorTwoPlane(InputArray src1, InputArray src2, OutputArray dst, int code,
                                 Stream& stream = Stream::Null());

/** Makes a colour or grey image from an 8U or 16U Bayer mosaic.
 *
 * `code` is a bilinear Bayer code or one of DemosaicTypes, and `dcn` may be 3 or 4 for colour. As
 * in cv::cuda, red and blue are exchanged relative to cvtColor with the same code. The outermost
 * pixels copy their inner neighbours.
 */
CV_EXPORTS void demosaicing(InputArray src, OutputArray dst, int code, int dcn = -1,
                            Stream& stream = Stream::Null());

/** Reorders the channels of a CV_8UC4 image in place: channel i takes channel `dstOrder[i]`. */
CV_EXPORTS void swapChannels(InputOutputArray image, const int dstOrder[4],
                             Stream& stream = Stream::Null());

/** Applies BT.709's transfer curve, or its inverse, to a CV_8UC3 or CV_8UC4 image. Alpha is copied.
 */
CV_EXPORTS void gammaCorrection(InputArray src, OutputArray dst, bool forward = true,
                                Stream& stream = Stream::Null());

/** Composites `img1` with `img2`, using one of AlphaCompTypes.
 *
 * Both have the same size and four channels of 8U, 16U, 32S or 32F. The last channel is alpha.
 */
CV_EXPORTS void alphaComp(InputArray img1, InputArray img2, OutputArray dst, int alpha_op,
                          Stream& stream = Stream::Null());

/** Blends two images with a pair of weights for each pixel.
 *
 * The result is `(img1 * weights1 + img2 * weights2) / (weights1 + weights2 + 1e-5)`. The images
 * are 8U or 32F with 1 to 4 channels, and the weights are CV_32FC1. As in cv::cuda, an 8U result is
 * rounded down.
 */
CV_EXPORTS void blendLinear(InputArray img1, InputArray img2, InputArray weights1,
                            InputArray weights2, OutputArray result,
                            Stream& stream = Stream::Null());

} // namespace warpcv
} // namespace cv

#endif

// SPDX-License-Identifier: Apache-2.0
/** @file
 * The matrix product and the Fourier functions of cv::cuda's cudaarithm module.
 *
 * Matrices are 32F or 64F, and two channels are a complex number. cuBLAS and cuFFT are loaded at
 * the first call that needs them, which throws if they are not installed. Their handles and plans
 * are kept, and shared by all threads and streams.
 */
#ifndef OPENCV_WARPCV_ALGEBRA_HPP
#define OPENCV_WARPCV_ALGEBRA_HPP

#include "opencv2/warpcv/core.hpp"

namespace cv {
namespace warpcv {

/** `alpha * src1 * src2 + beta * src3`, with the transpositions of cv::GemmFlags. `src3` may be
 * empty, and `dst` may overlap any input.
 */
CV_EXPORTS void gemm(InputArray src1, InputArray src2, double alpha, InputArray src3, double beta,
                     OutputArray dst, int flags = 0, Stream& stream = Stream::Null());

/** Multiplies complex numbers, with `conjB` by the conjugates of `src2`. `flags` is ignored. */
CV_EXPORTS void mulSpectrums(InputArray src1, InputArray src2, OutputArray dst, int flags,
                             bool conjB = false, Stream& stream = Stream::Null());

/** The same, times `scale`. */
CV_EXPORTS void mulAndScaleSpectrums(InputArray src1, InputArray src2, OutputArray dst, int flags,
                                     float scale, bool conjB = false,
                                     Stream& stream = Stream::Null());

/** The discrete Fourier transform of `dft_size` numbers.
 *
 * A real `src` is always transformed forward, into the first `width / 2 + 1` columns of its
 * spectrum, or rows if it is one column; with DFT_COMPLEX_OUTPUT, into all of it. DFT_REAL_OUTPUT
 * is the inverse of that. DFT_ROWS transforms each row by itself. DFT_SCALE divides by the area of
 * `dft_size`, with DFT_ROWS too.
 *
 * `dst` is continuous if the call creates it, and may overlap `src`.
 */
CV_EXPORTS void dft(InputArray src, OutputArray dst, Size dft_size, int flags = 0,
                    Stream& stream = Stream::Null());

/** dft with these arguments. `flags` has DFT_COMPLEX_INPUT if the images will be complex. */
CV_EXPORTS Ptr<DFT> createDFT(Size dft_size, int flags);

/** `user_block_size` is how much of the result one transform makes, which bounds its memory.
 * A side under 480 counts as 480.
 */
CV_EXPORTS Ptr<Convolution> createConvolution(Size user_block_size = Size());

} // namespace warpcv
} // namespace cv

// Last, because it may reach WarpCV's stand-in for cv::cuda's header, which needs the functions.
#include "opencv2/warpcv/cuda_classes.hpp"

#endif

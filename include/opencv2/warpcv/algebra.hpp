// SPDX-License-Identifier: Apache-2.0
/** @file
 * The matrix product and the Fourier functions of cv::cuda's cudaarithm module.
 *
 * Matrices are 32F or 64F, and a pixel of two channels is a complex number. cuBLAS and cuFFT are
 * loaded at the first call that needs them, which throws if they are not installed. Their handles
 * and plans are cached, and shared by all threads and streams.
 */
#ifndef OPENCV_WARPCV_ALGEBRA_HPP
#define OPENCV_WARPCV_ALGEBRA_HPP

#include "opencv2/warpcv/core.hpp"

namespace cv {
namespace warpcv {

/** Computes the matrix product `alpha * src1 * src2 + beta * src3`.
 *
 * `flags` holds the transpositions, as cv::GemmFlags. `src3` may be empty, and `dst` may overlap
 * any input.
 */
CV_EXPORTS void gemm(InputArray src1, InputArray src2, double alpha, InputArray src3, double beta,
                     OutputArray dst, int flags = 0, Stream& stream = Stream::Null());

/** Multiplies two complex spectra element by element.
 *
 * With `conjB`, `src2` is conjugated first. `flags` is ignored.
 */
CV_EXPORTS void mulSpectrums(InputArray src1, InputArray src2, OutputArray dst, int flags,
                             bool conjB = false, Stream& stream = Stream::Null());

/** Multiplies two spectra as mulSpectrums does, and multiplies the result by `scale`. */
CV_EXPORTS void mulAndScaleSpectrums(InputArray src1, InputArray src2, OutputArray dst, int flags,
                                     float scale, bool conjB = false,
                                     Stream& stream = Stream::Null());

/** Computes the discrete Fourier transform of size `dft_size`.
 *
 * A real `src` is always transformed forward. The result is the first `width / 2 + 1` columns of
 * its spectrum (rows, if `src` is one column), or with DFT_COMPLEX_OUTPUT the whole spectrum.
 * DFT_REAL_OUTPUT selects the inverse, from complex to real. DFT_ROWS transforms each row
 * separately. DFT_SCALE divides by the area of `dft_size`, even with DFT_ROWS.
 *
 * `dst` is continuous if the call creates it, and may overlap `src`.
 */
CV_EXPORTS void dft(InputArray src, OutputArray dst, Size dft_size, int flags = 0,
                    Stream& stream = Stream::Null());

/** Creates an object that calls dft with these arguments.
 *
 * `flags` must include DFT_COMPLEX_INPUT if the images will be complex.
 */
CV_EXPORTS Ptr<DFT> createDFT(Size dft_size, int flags);

/** Creates an object that convolves images by FFT.
 *
 * `user_block_size` is the part of the result that one transform computes, which bounds the memory
 * used. A side under 480 counts as 480.
 */
CV_EXPORTS Ptr<Convolution> createConvolution(Size user_block_size = Size());

} // namespace warpcv
} // namespace cv

// Included last: it may include WarpCV's drop-in cudaarithm.hpp, which needs the functions above.
#include "opencv2/warpcv/cuda_classes.hpp"

#endif

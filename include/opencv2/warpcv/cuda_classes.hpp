// SPDX-License-Identifier: Apache-2.0
/** @file
 * The interface classes of the cudaarithm module.
 *
 * They stay in cv::cuda, so that a `Ptr<cv::cuda::DFT>` can hold an object of either library. If
 * OpenCV's own header is in use, it defines them. Otherwise this header does, with the same layout.
 */
#ifndef OPENCV_WARPCV_CUDA_CLASSES_HPP
#define OPENCV_WARPCV_CUDA_CLASSES_HPP

#include "opencv2/warpcv/core.hpp"

#if __has_include(<opencv2/cudaarithm.hpp>)
#include <opencv2/cudaarithm.hpp>
#endif

#ifndef OPENCV_CUDAARITHM_HPP
namespace cv {
namespace cuda {

/** Maps images through a look-up table. See createLookUpTable. */
class CV_EXPORTS LookUpTable : public Algorithm {
public:
    /** Replaces each element of an 8U or 8S image by the table entry that its bits index. */
    virtual void transform(InputArray src, OutputArray dst, Stream& stream = Stream::Null()) = 0;
};

/** Computes discrete Fourier transforms of a fixed size. See createDFT. */
class CV_EXPORTS DFT : public Algorithm {
public:
    virtual void compute(InputArray image, OutputArray result, Stream& stream = Stream::Null()) = 0;
};

/** Convolves or correlates images with a template. See createConvolution. */
class CV_EXPORTS Convolution : public Algorithm {
public:
    /** Convolves `image` with `templ`, or with `ccorr` correlates them.
     *
     * Both are CV_32FC1, and the result has the size of `image` minus that of `templ`, plus one.
     * With `ccorr` it is their correlation wherever `templ` fits. Otherwise it is the top left of
     * their full convolution, so its first rows and columns see zeros outside `image`.
     */
    virtual void convolve(InputArray image, InputArray templ, OutputArray result,
                          bool ccorr = false, Stream& stream = Stream::Null()) = 0;
};

} // namespace cuda
} // namespace cv
#endif

#endif

// SPDX-License-Identifier: Apache-2.0
/** @file
 * cudaarithm's interface classes. They stay in cv::cuda, so that a `Ptr<cv::cuda::DFT>` can hold an
 * object of either library: its own header defines them where that is in use, and this one, with
 * the same layout, where it is not.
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

/** From createLookUpTable. */
class CV_EXPORTS LookUpTable : public Algorithm {
public:
    /** Replaces each element of an 8U or 8S image by the entry that its bits number. */
    virtual void transform(InputArray src, OutputArray dst, Stream& stream = Stream::Null()) = 0;
};

/** From createDFT. */
class CV_EXPORTS DFT : public Algorithm {
public:
    virtual void compute(InputArray image, OutputArray result, Stream& stream = Stream::Null()) = 0;
};

/** From createConvolution. */
class CV_EXPORTS Convolution : public Algorithm {
public:
    /** Both images are CV_32FC1, and the result has the size of `image` less that of `templ`, plus
     * one. With `ccorr` it is their correlation wherever `templ` fits. Without, it is the top left
     * of their full convolution, so its first rows and columns see zeros outside `image`.
     */
    virtual void convolve(InputArray image, InputArray templ, OutputArray result,
                          bool ccorr = false, Stream& stream = Stream::Null()) = 0;
};

} // namespace cuda
} // namespace cv
#endif

#endif

// SPDX-License-Identifier: Apache-2.0
/** @file
 * The histogram functions of cv::cuda's cudaimgproc module, with its arguments and its conventions.
 *
 * A histogram is one row of CV_32S. A bin counts the values from its level up to but not including
 * the next, and its count saturates at INT_MAX. A bad argument throws cv::Exception before the
 * output is touched.
 */
#ifndef OPENCV_WARPCV_HISTOGRAMS_HPP
#define OPENCV_WARPCV_HISTOGRAMS_HPP

#include "opencv2/warpcv/cuda_imgproc_header.hpp"

#ifndef OPENCV_CUDAIMGPROC_HPP
namespace cv {
namespace cuda {

/** Contrast-limited adaptive histogram equalisation. See createCLAHE. */
class CV_EXPORTS CLAHE : public cv::CLAHE {
public:
    using cv::CLAHE::apply;
    virtual void apply(InputArray src, OutputArray dst, Stream& stream) = 0;
};

} // namespace cuda
} // namespace cv
#endif

namespace cv {
namespace warpcv {

using cuda::CLAHE; // NOLINT(misc-unused-using-decls)

/** Counts each of the 256 values of a CV_8UC1 image. */
CV_EXPORTS void calcHist(InputArray src, OutputArray hist, Stream& stream = Stream::Null());
/** @overload */
CV_EXPORTS void calcHist(InputArray src, InputArray mask, OutputArray hist,
                         Stream& stream = Stream::Null());

/** Equalises the histogram of a CV_8UC1 image, exactly as cv::equalizeHist. It works in place. */
CV_EXPORTS void equalizeHist(InputArray src, OutputArray dst, Stream& stream = Stream::Null());

/** Creates an object for adaptive histogram equalisation, as cv::createCLAHE does.
 *
 * Images are CV_8UC1 or CV_16UC1. It works in place, and one object may be applied from several
 * threads and streams at once. A `clipLimit` of 0 clips nothing.
 */
CV_EXPORTS Ptr<cuda::CLAHE> createCLAHE(double clipLimit = 40.0, Size tileGridSize = Size(8, 8));

/** Computes a CV_32S row of `nLevels` evenly spaced levels from `lowerLevel` to `upperLevel`.
 *
 * If the range does not divide evenly, the first gaps are wider by one.
 */
CV_EXPORTS void evenLevels(OutputArray levels, int nLevels, int lowerLevel, int upperLevel,
                           Stream& stream = Stream::Null());

/** Computes a histogram with evenly spaced bins, for one channel of 8U, 8S, 16U or 16S.
 *
 * Every value from `lowerLevel` up to but not including `upperLevel` is counted, in the bins of
 * evenLevels. An 8U image gets cv::cuda's bins instead: they all have the same width, which is
 * rounded up, and `upperLevel` itself is counted if a bin includes it.
 */
CV_EXPORTS void histEven(InputArray src, OutputArray hist, int histSize, int lowerLevel,
                         int upperLevel, Stream& stream = Stream::Null());
/** Computes a histogram with evenly spaced bins for each of 1 to 4 channels.
 *
 * This form uses the bins of evenLevels for 8U too.
 */
CV_EXPORTS void histEven(InputArray src, GpuMat hist[4], int histSize[4], int lowerLevel[4],
                         int upperLevel[4], Stream& stream = Stream::Null());

/** Computes the histogram of one channel, with bins between a row of ascending `levels`.
 *
 * The levels are CV_32S for an 8U, 8S, 16U or 16S image, and CV_32F for a 16F or 32F image.
 *
 * Levels that descend throw cv::Exception. If they are in a GpuMat and the stream is not the
 * default one, the host cannot check them without waiting, so every bin is set to -1 instead.
 */
CV_EXPORTS void histRange(InputArray src, OutputArray hist, InputArray levels,
                          Stream& stream = Stream::Null());
/** Computes such a histogram for each of 1 to 4 channels, each with its own `levels`. */
CV_EXPORTS void histRange(InputArray src, GpuMat hist[4], const GpuMat levels[4],
                          Stream& stream = Stream::Null());

} // namespace warpcv
} // namespace cv

#endif

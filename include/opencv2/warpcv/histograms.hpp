// SPDX-License-Identifier: Apache-2.0
/** @file
 * The histogram functions of cv::cuda's cudaimgproc module, with its arguments and its conventions.
 *
 * A histogram is one row of CV_32S. A bin takes the values from its level up to before the next,
 * and its count stops at INT_MAX. A bad argument throws cv::Exception before the output is touched.
 */
#ifndef OPENCV_WARPCV_HISTOGRAMS_HPP
#define OPENCV_WARPCV_HISTOGRAMS_HPP

#include "opencv2/warpcv/cuda_imgproc_header.hpp"

#ifndef OPENCV_CUDAIMGPROC_HPP
namespace cv {
namespace cuda {

/** From createCLAHE. */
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

/** Equals cv::equalizeHist, on CV_8UC1. It works in place. */
CV_EXPORTS void equalizeHist(InputArray src, OutputArray dst, Stream& stream = Stream::Null());

/** Adaptive equalisation as by cv::createCLAHE, on CV_8UC1 or CV_16UC1. It works in place, and one
 * object may be applied from several threads and streams at once. A `clipLimit` of 0 clips nothing.
 */
CV_EXPORTS Ptr<cuda::CLAHE> createCLAHE(double clipLimit = 40.0, Size tileGridSize = Size(8, 8));

/** A CV_32S row of `nLevels` levels from `lowerLevel` to `upperLevel`. Where the range does not
 * divide evenly, the first gaps are wider by one.
 */
CV_EXPORTS void evenLevels(OutputArray levels, int nLevels, int lowerLevel, int upperLevel,
                           Stream& stream = Stream::Null());

/** The histogram of one channel of 8U, 8S, 16U or 16S, from `lowerLevel` to before `upperLevel`.
 *
 * Every value of the range is counted, in the bins of evenLevels. 8U has cv::cuda's bins instead:
 * they have one width, which is rounded up, and `upperLevel` itself is counted if a bin reaches it.
 */
CV_EXPORTS void histEven(InputArray src, OutputArray hist, int histSize, int lowerLevel,
                         int upperLevel, Stream& stream = Stream::Null());
/** The same for each of 1 to 4 channels, with the bins of evenLevels for 8U too. */
CV_EXPORTS void histEven(InputArray src, GpuMat hist[4], int histSize[4], int lowerLevel[4],
                         int upperLevel[4], Stream& stream = Stream::Null());

/** The histogram between a row of rising `levels`: CV_32S for one channel of 8U, 8S, 16U or 16S,
 * and CV_32F for one of 16F or 32F.
 *
 * Levels that fall throw cv::Exception. If they are in a GpuMat and the stream is not the default
 * one, the host cannot read them without waiting, and every bin gets -1 instead.
 */
CV_EXPORTS void histRange(InputArray src, OutputArray hist, InputArray levels,
                          Stream& stream = Stream::Null());
/** The same for each of 1 to 4 channels. */
CV_EXPORTS void histRange(InputArray src, GpuMat hist[4], const GpuMat levels[4],
                          Stream& stream = Stream::Null());

} // namespace warpcv
} // namespace cv

#endif

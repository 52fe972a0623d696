// SPDX-License-Identifier: Apache-2.0
/** @file
 * The factories of cv::cuda's cudafilters module, with its arguments and its conventions.
 *
 * `srcType` has any depth and 1 to 4 channels. Of `dstType` only the depth counts, and -1 means the
 * source's. Kernels are host arrays of one channel, with sides up to 32,767 and up to 2^24
 * elements, and an anchor of -1 is the middle. Borders are BORDER_CONSTANT, REPLICATE, REFLECT,
 * WRAP or REFLECT_101; a ROI's parent is never read. A bad argument throws cv::Exception.
 *
 * A filter holds no device memory and never changes, so one may serve several threads, streams and
 * GPUs at once. Its output may overlap its input.
 */
#ifndef OPENCV_WARPCV_FILTERS_HPP
#define OPENCV_WARPCV_FILTERS_HPP

#include "opencv2/warpcv/core.hpp"

#include <opencv2/imgproc.hpp>

namespace cv {
namespace warpcv {

/** @name Weighted sums
 * Correlations, in float unless an image is 64F.
 * @{
 */

CV_EXPORTS Ptr<Filter> createLinearFilter(int srcType, int dstType, InputArray kernel,
                                          Point anchor = Point(-1, -1),
                                          int borderMode = BORDER_DEFAULT,
                                          Scalar borderVal = Scalar::all(0));

/** `ksize` is odd, up to 31, and chooses the kernel of cv::Laplacian. */
CV_EXPORTS Ptr<Filter> createLaplacianFilter(int srcType, int dstType, int ksize = 1,
                                             double scale = 1, int borderMode = BORDER_DEFAULT,
                                             Scalar borderVal = Scalar::all(0));

/** Filters along the rows, and then along the columns. An empty kernel leaves its axis alone. A
 * constant border is 0, and a `columnBorderMode` of -1 means that of the rows.
 */
CV_EXPORTS Ptr<Filter> createSeparableLinearFilter(int srcType, int dstType, InputArray rowKernel,
                                                   InputArray columnKernel,
                                                   Point anchor = Point(-1, -1),
                                                   int rowBorderMode = BORDER_DEFAULT,
                                                   int columnBorderMode = -1);

/** With the kernels of cv::getDerivKernels, times `scale`. */
CV_EXPORTS Ptr<Filter> createDerivFilter(int srcType, int dstType, int dx, int dy, int ksize,
                                         bool normalize = false, double scale = 1,
                                         int rowBorderMode = BORDER_DEFAULT,
                                         int columnBorderMode = -1);

CV_EXPORTS Ptr<Filter> createSobelFilter(int srcType, int dstType, int dx, int dy, int ksize = 3,
                                         double scale = 1, int rowBorderMode = BORDER_DEFAULT,
                                         int columnBorderMode = -1);

CV_EXPORTS Ptr<Filter> createScharrFilter(int srcType, int dstType, int dx, int dy,
                                          double scale = 1, int rowBorderMode = BORDER_DEFAULT,
                                          int columnBorderMode = -1);

/** As in cv::GaussianBlur, a side or a sigma of 0 follows from the other, and a `sigma2` of 0 is
 * `sigma1`. The sides are odd.
 */
CV_EXPORTS Ptr<Filter> createGaussianFilter(int srcType, int dstType, Size ksize, double sigma1,
                                            double sigma2 = 0, int rowBorderMode = BORDER_DEFAULT,
                                            int columnBorderMode = -1);

/** @}
 * @name Plain sums
 * @{
 */

/** The mean of a rectangle. */
CV_EXPORTS Ptr<Filter> createBoxFilter(int srcType, int dstType, Size ksize,
                                       Point anchor = Point(-1, -1),
                                       int borderMode = BORDER_DEFAULT,
                                       Scalar borderVal = Scalar::all(0));

/** The sum of `ksize` neighbours in a row. */
CV_EXPORTS Ptr<Filter> createRowSumFilter(int srcType, int dstType, int ksize, int anchor = -1,
                                          int borderMode = BORDER_DEFAULT,
                                          Scalar borderVal = Scalar::all(0));

/** The sum of `ksize` neighbours in a column. */
CV_EXPORTS Ptr<Filter> createColumnSumFilter(int srcType, int dstType, int ksize, int anchor = -1,
                                             int borderMode = BORDER_DEFAULT,
                                             Scalar borderVal = Scalar::all(0));

/** @}
 * @name Order
 * @{
 */

/** Erodes, dilates, or combines the two. A NaN is passed over.
 *
 * @param op Any of cv::MorphTypes but MORPH_HITMISS.
 * @param srcType Also the type of the result.
 * @param kernel Its elements that are not 0 as bytes take part. Empty means a 3x3 square.
 * @param anchor The element that lies on the pixel being made.
 * @param iterations Up to 32,767. As in cv::cuda, fewer than 1 count as 1 if there is a kernel, and
 * the first pass reflects the image by BORDER_REFLECT_101. With a centred rectangle, cross or
 * ellipse of odd sides, the result is the CPU's.
 */
CV_EXPORTS Ptr<Filter> createMorphologyFilter(int op, int srcType, InputArray kernel,
                                              Point anchor = Point(-1, -1), int iterations = 1);

CV_EXPORTS Ptr<Filter> createBoxMaxFilter(int srcType, Size ksize, Point anchor = Point(-1, -1),
                                          int borderMode = BORDER_DEFAULT,
                                          Scalar borderVal = Scalar::all(0));

CV_EXPORTS Ptr<Filter> createBoxMinFilter(int srcType, Size ksize, Point anchor = Point(-1, -1),
                                          int borderMode = BORDER_DEFAULT,
                                          Scalar borderVal = Scalar::all(0));

/** Equals cv::medianBlur, which repeats the image's edges. `windowSize` is at least 3, and an even
 * one acts as the next odd one. `partition` must be positive, and has no effect.
 */
CV_EXPORTS Ptr<Filter> createMedianFilter(int srcType, int windowSize, int partition = 128);

/** @} */

} // namespace warpcv
} // namespace cv

// Last, because it may be WarpCV's stand-in, which needs the functions.
#if __has_include(<opencv2/cudafilters.hpp>)
#include <opencv2/cudafilters.hpp>
#endif

#ifndef OPENCV_CUDAFILTERS_HPP
namespace cv {
namespace cuda {

/** Laid out as cv::cuda's own, so that one pointer can hold a filter of either library. */
class CV_EXPORTS Filter : public Algorithm {
public:
    /** `src` has the type that the filter was created for. */
    virtual void apply(InputArray src, OutputArray dst, Stream& stream = Stream::Null()) = 0;
};

} // namespace cuda
} // namespace cv
#endif

#endif

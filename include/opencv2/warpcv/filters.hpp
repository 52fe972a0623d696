// SPDX-License-Identifier: Apache-2.0
/** @file
 * The factories of cv::cuda's cudafilters module, with its arguments and its conventions.
 *
 * `srcType` has any depth and 1 to 4 channels. Only the depth of `dstType` is used, and -1 means
 * the source's depth. Kernels are single-channel host arrays, with sides up to 32,767 and up to
 * 2^24 elements. An anchor of -1 is the centre. Borders are BORDER_CONSTANT, REPLICATE, REFLECT,
 * WRAP or REFLECT_101, and pixels outside a ROI are never read. A bad argument throws
 * cv::Exception.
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
 * These compute correlations, in float unless an image is 64F.
 * @{
 */

/** Creates a filter that correlates an image with a two-dimensional kernel. */
CV_EXPORTS Ptr<Filter> createLinearFilter(int srcType, int dstType, InputArray kernel,
                                          Point anchor = Point(-1, -1),
                                          int borderMode = BORDER_DEFAULT,
                                          Scalar borderVal = Scalar::all(0));

/** Creates a Laplacian filter. `ksize` is odd, up to 31, and selects the kernel of cv::Laplacian.
 */
CV_EXPORTS Ptr<Filter> createLaplacianFilter(int srcType, int dstType, int ksize = 1,
                                             double scale = 1, int borderMode = BORDER_DEFAULT,
                                             Scalar borderVal = Scalar::all(0));

/** Creates a separable filter: a horizontal pass, and then a vertical pass.
 *
 * An empty kernel leaves its axis unfiltered. A constant border is 0, and a `columnBorderMode` of
 * -1 means the same as `rowBorderMode`.
 */
CV_EXPORTS Ptr<Filter> createSeparableLinearFilter(int srcType, int dstType, InputArray rowKernel,
                                                   InputArray columnKernel,
                                                   Point anchor = Point(-1, -1),
                                                   int rowBorderMode = BORDER_DEFAULT,
                                                   int columnBorderMode = -1);

/** Creates a derivative filter with the kernels of cv::getDerivKernels, times `scale`. */
CV_EXPORTS Ptr<Filter> createDerivFilter(int srcType, int dstType, int dx, int dy, int ksize,
                                         bool normalize = false, double scale = 1,
                                         int rowBorderMode = BORDER_DEFAULT,
                                         int columnBorderMode = -1);

/** Creates a Sobel derivative filter. */
CV_EXPORTS Ptr<Filter> createSobelFilter(int srcType, int dstType, int dx, int dy, int ksize = 3,
                                         double scale = 1, int rowBorderMode = BORDER_DEFAULT,
                                         int columnBorderMode = -1);

/** Creates a Scharr derivative filter. */
CV_EXPORTS Ptr<Filter> createScharrFilter(int srcType, int dstType, int dx, int dy,
                                          double scale = 1, int rowBorderMode = BORDER_DEFAULT,
                                          int columnBorderMode = -1);

/** Creates a Gaussian filter.
 *
 * The sides of `ksize` are odd. As in cv::GaussianBlur, a side of 0 is computed from its sigma, a
 * sigma of 0 from its side, and a `sigma2` of 0 means `sigma1`.
 */
CV_EXPORTS Ptr<Filter> createGaussianFilter(int srcType, int dstType, Size ksize, double sigma1,
                                            double sigma2 = 0, int rowBorderMode = BORDER_DEFAULT,
                                            int columnBorderMode = -1);

/** @}
 * @name Plain sums
 * @{
 */

/** Creates a filter that takes the mean of a rectangle. */
CV_EXPORTS Ptr<Filter> createBoxFilter(int srcType, int dstType, Size ksize,
                                       Point anchor = Point(-1, -1),
                                       int borderMode = BORDER_DEFAULT,
                                       Scalar borderVal = Scalar::all(0));

/** Creates a filter that sums `ksize` neighbours in a row. */
CV_EXPORTS Ptr<Filter> createRowSumFilter(int srcType, int dstType, int ksize, int anchor = -1,
                                          int borderMode = BORDER_DEFAULT,
                                          Scalar borderVal = Scalar::all(0));

/** Creates a filter that sums `ksize` neighbours in a column. */
CV_EXPORTS Ptr<Filter> createColumnSumFilter(int srcType, int dstType, int ksize, int anchor = -1,
                                             int borderMode = BORDER_DEFAULT,
                                             Scalar borderVal = Scalar::all(0));

/** @}
 * @name Morphology and rank filters
 * @{
 */

/** Creates a filter that erodes, dilates, or combines the two. NaNs are ignored.
 *
 * @param op Any of cv::MorphTypes but MORPH_HITMISS.
 * @param srcType The type of the source, and also of the result.
 * @param kernel The structuring element: its elements that are not 0 as bytes take part. Empty
 * means a 3x3 square.
 * @param anchor The kernel element that lies on the output pixel.
 * @param iterations Up to 32,767. As in cv::cuda, fewer than 1 count as 1 if there is a kernel, and
 * the first pass reflects the image by BORDER_REFLECT_101. With a centred rectangle, cross or
 * ellipse of odd sides, the result is the CPU's.
 */
CV_EXPORTS Ptr<Filter> createMorphologyFilter(int op, int srcType, InputArray kernel,
                                              Point anchor = Point(-1, -1), int iterations = 1);

/** Creates a filter that takes the maximum of a rectangle. */
CV_EXPORTS Ptr<Filter> createBoxMaxFilter(int srcType, Size ksize, Point anchor = Point(-1, -1),
                                          int borderMode = BORDER_DEFAULT,
                                          Scalar borderVal = Scalar::all(0));

/** Creates a filter that takes the minimum of a rectangle. */
CV_EXPORTS Ptr<Filter> createBoxMinFilter(int srcType, Size ksize, Point anchor = Point(-1, -1),
                                          int borderMode = BORDER_DEFAULT,
                                          Scalar borderVal = Scalar::all(0));

/** Creates a median filter that equals cv::medianBlur, with its replicated border.
 *
 * `windowSize` is at least 3, and an even size acts as the next odd one. `partition` must be
 * positive, and has no effect.
 */
CV_EXPORTS Ptr<Filter> createMedianFilter(int srcType, int windowSize, int partition = 128);

/** @} */

} // namespace warpcv
} // namespace cv

// Included last: it may be WarpCV's drop-in header, which needs the functions above.
#if __has_include(<opencv2/cudafilters.hpp>)
#include <opencv2/cudafilters.hpp>
#endif

#ifndef OPENCV_CUDAFILTERS_HPP
namespace cv {
namespace cuda {

/** The interface of every filter.
 *
 * It has the layout of cv::cuda's own class, so that one pointer can hold a filter of either
 * library.
 */
class CV_EXPORTS Filter : public Algorithm {
public:
    /** Filters an image, which must have the type that the filter was created for. */
    virtual void apply(InputArray src, OutputArray dst, Stream& stream = Stream::Null()) = 0;
};

} // namespace cuda
} // namespace cv
#endif

#endif

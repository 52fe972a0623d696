// SPDX-License-Identifier: Apache-2.0
/** @file
 * Edges, corners and template matching, with the arguments and conventions of cv::cuda's
 * cudaimgproc module.
 *
 * The objects hold no device memory, so one may serve several threads, streams and GPUs at once.
 * Pixels outside a ROI are never read. A bad argument throws cv::Exception before the output is
 * touched.
 */
#ifndef OPENCV_WARPCV_FEATURES_HPP
#define OPENCV_WARPCV_FEATURES_HPP

#include "opencv2/warpcv/cuda_imgproc_header.hpp"

// OpenCV 5 declares the corner detectors' classes in cudafeatures2d.
#if CV_VERSION_MAJOR >= 5
#include "opencv2/warpcv/cuda_features2d_header.hpp"
#endif

namespace cv {

#ifndef OPENCV_CUDAIMGPROC_HPP
namespace cuda {

/** Canny's edge detector. See createCannyEdgeDetector.
 *
 * Edge pixels are 255, and the outermost pixels are never edges.
 */
class CV_EXPORTS CannyEdgeDetector : public Algorithm {
public:
    /** Finds the edges of a CV_8UC1 image, with a replicated border. It works in place. */
    virtual void detect(InputArray image, OutputArray edges, Stream& stream = Stream::Null()) = 0;
    /** Finds edges from the x and y derivatives, which have one channel of 16S, 32S or 32F. */
    virtual void detect(InputArray dx, InputArray dy, OutputArray edges,
                        Stream& stream = Stream::Null()) = 0;

    virtual void setLowThreshold(double low_thresh) = 0;
    virtual double getLowThreshold() const = 0;
    virtual void setHighThreshold(double high_thresh) = 0;
    virtual double getHighThreshold() const = 0;
    virtual void setAppertureSize(int apperture_size) = 0;
    virtual int getAppertureSize() const = 0;
    virtual void setL2Gradient(bool L2gradient) = 0;
    virtual bool getL2Gradient() const = 0;
};

/** Compares a template with every position in an image. See createTemplateMatching. */
class CV_EXPORTS TemplateMatching : public Algorithm {
public:
    /** Computes a CV_32FC1 score for each position where `templ` fits in `image`. */
    virtual void match(InputArray image, InputArray templ, OutputArray result,
                       Stream& stream = Stream::Null()) = 0;
};

} // namespace cuda
#endif

#if CV_VERSION_MAJOR == 4 ? !defined(OPENCV_CUDAIMGPROC_HPP) : !defined(OPENCV_CUDAFEATURES2D_HPP)
namespace cuda {

/** Computes a corner response. See createHarrisCorner and createMinEigenValCorner. */
class CV_EXPORTS CornernessCriteria : public Algorithm {
public:
    /** Computes each pixel's response, as CV_32FC1. */
    virtual void compute(InputArray src, OutputArray dst, Stream& stream = Stream::Null()) = 0;
};

/** Finds the strongest corners of an image. See createGoodFeaturesToTrackDetector. */
class CV_EXPORTS CornersDetector : public Algorithm {
public:
    /** Finds corners, and writes them as a CV_32FC2 row with the strongest first.
     *
     * If there are none, `corners` is released. The row's length depends on the image, so the call
     * waits.
     */
    virtual void detect(InputArray image, OutputArray corners, InputArray mask = noArray(),
                        Stream& stream = Stream::Null()) = 0;

    virtual void setMaxCorners(int maxCorners) = 0;
    virtual void setMinDistance(double minDistance) = 0;
};

} // namespace cuda
#endif

namespace warpcv {

// NOLINTBEGIN(misc-unused-using-decls)
using cuda::CannyEdgeDetector;
using cuda::CornernessCriteria;
using cuda::CornersDetector;
using cuda::TemplateMatching;
// NOLINTEND(misc-unused-using-decls)

/** Creates a Canny edge detector.
 *
 * `apperture_size` is 1, 3, 5 or 7 for Sobel's kernels, or -1 for Scharr's. The thresholds may come
 * in either order.
 */
CV_EXPORTS Ptr<CannyEdgeDetector> createCannyEdgeDetector(double low_thresh, double high_thresh,
                                                          int apperture_size = 3,
                                                          bool L2gradient = false);

/** Creates an object that computes the response of cv::cornerHarris.
 *
 * Images have one channel of any depth. `ksize` is odd and up to 31, or not positive for Scharr's
 * kernels. `borderType` is BORDER_CONSTANT, REPLICATE, REFLECT or REFLECT_101.
 */
CV_EXPORTS Ptr<CornernessCriteria> createHarrisCorner(int srcType, int blockSize, int ksize,
                                                      double k, int borderType = BORDER_REFLECT101);

/** Creates an object that computes the response of cv::cornerMinEigenVal.
 *
 * The arguments are as for createHarrisCorner.
 */
CV_EXPORTS Ptr<CornernessCriteria> createMinEigenValCorner(int srcType, int blockSize, int ksize,
                                                           int borderType = BORDER_REFLECT101);

/** Creates a corner detector that works as cv::goodFeaturesToTrack does.
 *
 * A `maxCorners` of 0 keeps all the corners. As in cv::cuda, `qualityLevel` is a fraction of the
 * strongest response in the whole image, regardless of the mask.
 */
CV_EXPORTS Ptr<CornersDetector>
createGoodFeaturesToTrackDetector(int srcType, int maxCorners = 1000, double qualityLevel = 0.01,
                                  double minDistance = 0.0, int blockSize = 3,
                                  bool useHarrisDetector = false, double harrisK = 0.04);

/** Creates an object that matches templates as cv::matchTemplate does.
 *
 * `method` is any of TemplateMatchModes, and images have 1 to 4 channels of 8U or 32F.
 *
 * Large templates use cuFFT, in tiles of `user_block_size` as for createConvolution. A normalised
 * score that would divide by 0 is 0, or 1 for TM_SQDIFF_NORMED. An image pixel that is not finite
 * affects only the windows that contain it.
 */
CV_EXPORTS Ptr<TemplateMatching> createTemplateMatching(int srcType, int method,
                                                        Size user_block_size = Size());

} // namespace warpcv
} // namespace cv

#endif

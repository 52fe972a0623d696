// SPDX-License-Identifier: Apache-2.0
/** @file
 * The Hough detectors of cv::cuda's cudaimgproc module, with its arguments and its conventions.
 *
 * Images are CV_8UC1, with sides up to 65,535. A result is a row whose length depends on the image,
 * so `detect` waits; if nothing is found, the output is released. The best results come first,
 * those beyond the maximum count are dropped, and the row is deterministic. One object may detect
 * in several threads at once. A bad argument throws cv::Exception before the output is touched.
 */
#ifndef OPENCV_WARPCV_HOUGH_HPP
#define OPENCV_WARPCV_HOUGH_HPP

#include "opencv2/warpcv/cuda_imgproc_header.hpp"

namespace cv {

#ifndef OPENCV_CUDAIMGPROC_HPP
namespace cuda {

/** Finds straight lines in a binary image. See createHoughLinesDetector. */
class CV_EXPORTS HoughLinesDetector : public Algorithm {
public:
    /** Finds lines, and writes them as two CV_32FC2 rows.
     *
     * The first row holds each line's distance and angle. The second starts with their votes, as
     * ints.
     */
    virtual void detect(InputArray src, OutputArray lines, Stream& stream = Stream::Null()) = 0;
    /** Copies the lines and votes from `detect` to host arrays of CV_32FC2 and CV_32SC1. */
    virtual void downloadResults(InputArray d_lines, OutputArray h_lines,
                                 OutputArray h_votes = noArray(),
                                 Stream& stream = Stream::Null()) = 0;

    virtual void setRho(float rho) = 0;
    virtual float getRho() const = 0;
    virtual void setTheta(float theta) = 0;
    virtual float getTheta() const = 0;
    virtual void setThreshold(int threshold) = 0;
    virtual int getThreshold() const = 0;
    virtual void setDoSort(bool doSort) = 0;
    virtual bool getDoSort() const = 0;
    virtual void setMaxLines(int maxLines) = 0;
    virtual int getMaxLines() const = 0;
};

/** Finds line segments in a binary image. See createHoughSegmentDetector. */
class CV_EXPORTS HoughSegmentDetector : public Algorithm {
public:
    /** Finds segments, and writes their end points as a CV_32SC4 row with the longest first. */
    virtual void detect(InputArray src, OutputArray lines, Stream& stream = Stream::Null()) = 0;

    virtual void setRho(float rho) = 0;
    virtual float getRho() const = 0;
    virtual void setTheta(float theta) = 0;
    virtual float getTheta() const = 0;
    virtual void setMinLineLength(int minLineLength) = 0;
    virtual int getMinLineLength() const = 0;
    virtual void setMaxLineGap(int maxLineGap) = 0;
    virtual int getMaxLineGap() const = 0;
    virtual void setMaxLines(int maxLines) = 0;
    virtual int getMaxLines() const = 0;
    virtual void setThreshold(int threshold) = 0;
    virtual int getThreshold() const = 0;
};

/** Finds circles in a grey image. See createHoughCirclesDetector. */
class CV_EXPORTS HoughCirclesDetector : public Algorithm {
public:
    /** Finds circles, and writes their centres and radii as a CV_32FC3 row.
     *
     * They are in order of their centres' votes.
     */
    virtual void detect(InputArray src, OutputArray circles, Stream& stream = Stream::Null()) = 0;

    virtual void setDp(float dp) = 0;
    virtual float getDp() const = 0;
    virtual void setMinDist(float minDist) = 0;
    virtual float getMinDist() const = 0;
    virtual void setCannyThreshold(int cannyThreshold) = 0;
    virtual int getCannyThreshold() const = 0;
    virtual void setVotesThreshold(int votesThreshold) = 0;
    virtual int getVotesThreshold() const = 0;
    virtual void setMinRadius(int minRadius) = 0;
    virtual int getMinRadius() const = 0;
    virtual void setMaxRadius(int maxRadius) = 0;
    virtual int getMaxRadius() const = 0;
    virtual void setMaxCircles(int maxCircles) = 0;
    virtual int getMaxCircles() const = 0;
};

} // namespace cuda
#endif

namespace warpcv {

// NOLINTBEGIN(misc-unused-using-decls)
using cuda::HoughCirclesDetector;
using cuda::HoughLinesDetector;
using cuda::HoughSegmentDetector;
// NOLINTEND(misc-unused-using-decls)

/** Creates a line detector that works as cv::HoughLines does.
 *
 * It finds the lines through more than `threshold` non-zero pixels, at a resolution of `rho` pixels
 * and `theta` radians. They are always sorted by their votes, regardless of `doSort`.
 */
CV_EXPORTS Ptr<HoughLinesDetector> createHoughLinesDetector(float rho, float theta, int threshold,
                                                            bool doSort = false,
                                                            int maxLines = 4096);

/** Creates a line segment detector.
 *
 * It traces each line that has at least `threshold` votes (`minLineLength` votes if `threshold` is
 * not positive), and splits it at gaps of more than `maxLineGap` pixels. A segment's length is the
 * larger of its width and height. This is cv::cuda's method, not the probabilistic one of
 * cv::HoughLinesP.
 */
CV_EXPORTS Ptr<HoughSegmentDetector> createHoughSegmentDetector(float rho, float theta,
                                                                int minLineLength, int maxLineGap,
                                                                int maxLines = 4096,
                                                                int threshold = -1);

/** Creates a circle detector.
 *
 * It finds centres by voting along the gradients of Canny's edges, in cells of `dp` pixels. For
 * each centre it then finds every radius that has enough edge pixels. As in cv::cuda, `minDist` is
 * measured in those cells. The radii that fit in the image may span up to 12,000 pixels.
 */
CV_EXPORTS Ptr<HoughCirclesDetector>
createHoughCirclesDetector(float dp, float minDist, int cannyThreshold, int votesThreshold,
                           int minRadius, int maxRadius, int maxCircles = 4096);

/** Creates a detector of an arbitrary shape, as cv::createGeneralizedHoughBallard does.
 *
 * It runs on the default stream. Positions are a CV_32FC4 row of x, y, scale and angle, and votes
 * are a CV_32SC3 row. Derivatives may be 16S, 32S or 32F. The template is kept on the GPU that was
 * current when it was set.
 */
CV_EXPORTS Ptr<GeneralizedHoughBallard> createGeneralizedHoughBallard();

/** Creates a detector that also finds the shape rotated and scaled, as
 * cv::createGeneralizedHoughGuil does.
 *
 * The notes on createGeneralizedHoughBallard apply to it too.
 */
CV_EXPORTS Ptr<GeneralizedHoughGuil> createGeneralizedHoughGuil();

} // namespace warpcv
} // namespace cv

#endif

// SPDX-License-Identifier: Apache-2.0
/** @file
 * FAST corners and ORB features, as functions that need only OpenCV's core module.
 *
 * The classes of cv::cuda are in features2d.hpp. The results are the same on every run.
 *
 * Each detector has a `count` argument. With noArray(), the call waits for the stream and cuts its
 * outputs to the points that it found. Otherwise it writes their number to `count`, as one
 * CV_32SC1, and the outputs have room for the most points that the parameters allow. Such a call
 * does not wait, and can be captured in a CUDA graph.
 */
#ifndef OPENCV_WARPCV_KEYPOINTS_HPP
#define OPENCV_WARPCV_KEYPOINTS_HPP

#include "opencv2/warpcv/core.hpp"

#include <vector>

namespace cv {
namespace warpcv {

/** The settings of the FAST detector, which looks for 9 pixels in a row on a circle of 16. */
struct FastParams {
    int threshold = 10; //!< By how much those pixels must be brighter or darker than the centre.
    bool nonmaxSuppression = true; //!< Whether a corner must be stronger than its eight neighbours.
    int maxPoints = 5000;          //!< If there are more corners, the strongest are kept.
};

/** The settings of ORB, which have the meanings of cv::ORB's. */
struct OrbParams {
    int nfeatures = 500; //!< The most keypoints, over all the levels.
    float scaleFactor =
        1.2F;               //!< How much smaller each level of the pyramid is than the one before.
    int nlevels = 8;        //!< From 1 to 32.
    int edgeThreshold = 31; //!< No keypoint is closer than this to the edge of its level.
    int firstLevel = 0;     //!< The level that has the image's own size.
    int WTA_K = 2;          //!< The pixels in each comparison. With 3 or 4, match by NORM_HAMMING2.
    int scoreType = 0;      //!< 0 ranks corners by their Harris score, and 1 by their FAST score.
    int patchSize = 31;     //!< From 2 to 63.
    int fastThreshold = 20; //!< See FastParams::threshold.
    bool blurForDescriptor = false; //!< Whether descriptors read a blurred image, as the CPU's do.
};

/** Finds FAST corners.
 *
 * @param image CV_8UC1, with sides up to 32,767.
 * @param keypoints The output: CV_32FC1, with a column for each corner. The first row holds x and y
 * as two shorts, and the second the response. Unused columns are 0.
 * @param count The output for the number of points. With noArray(), the call waits instead.
 * @param param The settings.
 * @param mask If it is given, corners are sought only where it is not 0.
 * @param stream On the default stream, the call returns when the work is done.
 */
CV_EXPORTS void detectFast(InputArray image, OutputArray keypoints, OutputArray count,
                           const FastParams& param = FastParams(), InputArray mask = noArray(),
                           Stream& stream = Stream::Null());

/** Finds ORB keypoints, and computes their descriptors.
 *
 * @param image CV_8UC1, with sides up to 32,767 on every level.
 * @param keypoints The output: CV_32FC1, with a column for each keypoint, in the order of the
 * levels and then strongest first. Its rows are x, y, the response, the angle in degrees, the level
 * and the size. Unused columns are 0.
 * @param descriptors The output: CV_8UC1 with a row of 32 for each keypoint, or noArray().
 * @param count The output for the number of points. With noArray(), the call waits instead.
 * @param param The settings.
 * @param mask If it is given, keypoints are sought only where it is not 0.
 * @param stream On the default stream, the call returns when the work is done.
 */
CV_EXPORTS void detectOrb(InputArray image, OutputArray keypoints, OutputArray descriptors,
                          OutputArray count, const OrbParams& param = OrbParams(),
                          InputArray mask = noArray(), Stream& stream = Stream::Null());

/** Computes ORB descriptors for given keypoints, with row i for keypoint i.
 *
 * The keypoints are a matrix as from detectOrb, of which x, y, the angle and the level are read.
 * One that is unused, is not finite, is outside the image, or is on no level of the pyramid gets a
 * row of zeros.
 */
CV_EXPORTS void describeOrb(InputArray image, InputArray keypoints, OutputArray descriptors,
                            const OrbParams& param = OrbParams(), Stream& stream = Stream::Null());

/** Converts the matrix of detectFast or detectOrb to a list, without its unused columns.
 *
 * It downloads a GpuMat, and waits.
 */
CV_EXPORTS std::vector<KeyPoint> keypointsFromMatrix(InputArray keypoints);

/** Converts a list to the matrix that describeOrb takes. */
CV_EXPORTS Mat matrixFromKeypoints(const std::vector<KeyPoint>& keypoints);

} // namespace warpcv
} // namespace cv

#endif

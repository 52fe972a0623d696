// SPDX-License-Identifier: Apache-2.0
/** @file
 * What the classes of stereo.hpp are built on. It is not part of the API.
 *
 * Those classes derive from interfaces in OpenCV's calib3d module, which WarpCV's library must
 * build without.
 */
#ifndef OPENCV_WARPCV_STEREO_METHODS_HPP
#define OPENCV_WARPCV_STEREO_METHODS_HPP

#include "opencv2/warpcv/core.hpp"

#include <memory>

namespace cv {
namespace warpcv {
namespace detail {

struct BlockSettings {
    /// The values of cv::StereoBM. Any other means no filter.
    enum { kNormalizedResponse, kXSobel };

    int numDisparities = 64;
    int blockSize = 19;
    int preFilterType = -1;
    int preFilterSize = 9;
    int preFilterCap = 31;
    int textureThreshold = 3;
    int uniquenessRatio = 0;
};

struct SemiGlobalSettings {
    /// The values of cv::StereoSGBM::MODE_HH and MODE_HH4.
    enum { kEightPaths = 1, kFourPaths = 3 };

    int minDisparity = 0;
    int numDisparities = 128;
    int P1 = 10;
    int P2 = 120;
    int uniquenessRatio = 5;
    int mode = kFourPaths;
};

struct BeliefSettings {
    int numDisparities = 64;
    int iterations = 5;
    int levels = 5;
    int messageType = CV_32F;
    float maxDataTerm = 10;
    float dataWeight = 0.07F;
    float maxDiscTerm = 1.7F;
    float discSingleJump = 1;
};

struct ConstantSpaceSettings : BeliefSettings {
    ConstantSpaceSettings()
    {
        numDisparities = 128;
        iterations = 8;
        levels = 4;
        maxDataTerm = 30;
        dataWeight = 1;
        maxDiscTerm = 160;
        discSingleJump = 10;
    }

    int minDisparity = 0;
    int planes = 4;
    bool prefersLocalMinima = true;
};

/// What estimateRecommendedParams gives.
CV_EXPORTS BeliefSettings recommendedForBeliefs(int width, int height);
CV_EXPORTS ConstantSpaceSettings recommendedForConstantSpace(int width, int height);

class ScratchReservation;

/// Runs the matchers. While it lives, the GPU keeps the scratch memory that they took.
class CV_EXPORTS StereoMethods {
public:
    StereoMethods();

    void compute(const BlockSettings& settings, InputArray left, InputArray right,
                 OutputArray disparity, Stream& stream) const;
    void compute(const SemiGlobalSettings& settings, InputArray left, InputArray right,
                 OutputArray disparity, Stream& stream) const;
    void compute(const BeliefSettings& settings, InputArray left, InputArray right,
                 OutputArray disparity, Stream& stream) const;
    void compute(const ConstantSpaceSettings& settings, InputArray left, InputArray right,
                 OutputArray disparity, Stream& stream) const;

    /// Belief propagation on the caller's costs.
    void compute(const BeliefSettings& settings, InputArray data, OutputArray disparity,
                 Stream& stream) const;

    /// Throws, as in cv::cuda: that method keeps no whole volume of costs.
    static void compute(const ConstantSpaceSettings& settings, InputArray data,
                        OutputArray disparity, Stream& stream);

private:
    std::shared_ptr<ScratchReservation> reservation_;
};

} // namespace detail
} // namespace warpcv
} // namespace cv

#endif

// SPDX-License-Identifier: Apache-2.0
// The stereo matchers on the CPU, written for clarity, with cv::cuda's conventions and roundings.
#pragma once

#include <opencv2/warpcv/stereo_methods.hpp>

namespace support {

cv::Mat referenceMatch(const cv::warpcv::detail::BlockSettings& settings, const cv::Mat& left,
                       const cv::Mat& right);
cv::Mat referenceMatch(const cv::warpcv::detail::SemiGlobalSettings& settings, const cv::Mat& left,
                       const cv::Mat& right);
cv::Mat referenceMatch(const cv::warpcv::detail::BeliefSettings& settings, const cv::Mat& left,
                       const cv::Mat& right);
cv::Mat referenceMatch(const cv::warpcv::detail::ConstantSpaceSettings& settings,
                       const cv::Mat& left, const cv::Mat& right);

/// The costs that belief propagation starts from, with a plane of floats for each disparity.
cv::Mat referenceCosts(const cv::warpcv::detail::BeliefSettings& settings, const cv::Mat& left,
                       const cv::Mat& right);

/// Runs the matcher on the GPU.
template <class Settings>
cv::Mat matched(const Settings& settings, const cv::Mat& left, const cv::Mat& right)
{
    cv::Mat disparity;
    cv::warpcv::detail::StereoMethods().compute(settings, left, right, disparity,
                                                cv::cuda::Stream::Null());
    return disparity;
}

/// The share of the pixels whose disparity, times `scale`, is more than `tolerance` off. It counts
/// only pixels whose true disparity is known, which is where that is above 0.
inline double shareOfBadPixels(const cv::Mat& disparity, double scale, const cv::Mat1f& truth,
                               double tolerance)
{
    cv::Mat found;
    disparity.convertTo(found, CV_32F, scale);
    return 1.0 * cv::countNonZero((cv::abs(found - truth) > tolerance) & (truth > 0)) /
           cv::countNonZero(truth > 0);
}

} // namespace support

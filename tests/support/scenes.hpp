// SPDX-License-Identifier: Apache-2.0
// Synthetic pictures for the tests and benchmarks of detectors, for which noise is no use.
#pragma once

#include <opencv2/core.hpp>

#include <vector>

namespace support {

/// Discs, boxes and lines of random shades, a little blurred and noisy. It has 8U channels.
cv::Mat randomScene(cv::RNG& random, cv::Size size, int channels = 1);

/// CV_8UC1 noise at several scales, so that every window has something to follow.
cv::Mat randomTexture(cv::RNG& random, cv::Size size);

/// Two frames, and the true flow from the first to the second.
struct MovingPair {
    /// The picture is the second frame. It has turned and grown a little, and moved by `shift`.
    MovingPair(const cv::Mat& picture, cv::Point2f shift, float turn = 0);

    /// The mean distance of a flow from the true one, away from the frames' edges.
    double errorOf(const cv::Mat& estimate, int margin = 20) const;

    cv::Mat first, second;
    cv::Mat2f flow;
};

/// A rectified 8U pair of a slanted wall with a box before it. The disparities are under `range`.
struct StereoScene {
    StereoScene(cv::RNG& random, cv::Size size, int range, int channels = 1);

    cv::Mat left, right;
    cv::Mat1f disparity;
};

/// 8U frames of a still picture, with noise, a patch that flickers, and discs that cross it with
/// their shadows.
std::vector<cv::Mat> videoOf(cv::RNG& random, const cv::Mat& picture, int frames);

} // namespace support

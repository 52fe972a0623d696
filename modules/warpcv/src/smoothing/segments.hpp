// SPDX-License-Identifier: Apache-2.0
// The host's part of mean-shift segmentation.
#pragma once

#include <opencv2/core.hpp>

namespace cv::warpcv::detail {

/// Where mean shift took each pixel. The images are continuous.
struct Modes {
    Mat_<Vec4b> colours;
    Mat_<Vec2s> places;

    /// Neighbours are joined if both of their squared distances are below these.
    int colourLimit, placeLimit;
};

/// Gives each pixel of a continuous picture its segment's mean colour.
void paintSegments(Mat_<Vec4b>& picture, const Modes& modes, int leastPixels);

} // namespace cv::warpcv::detail

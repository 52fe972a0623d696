// SPDX-License-Identifier: Apache-2.0
// The host's part of mean-shift segmentation.
#pragma once

#include <opencv2/core.hpp>

namespace cv::warpcv::detail {

/// The colour and position at which mean shift ended for each pixel. The images are continuous.
struct Modes {
    Mat_<Vec4b> colours;
    Mat_<Vec2s> positions;

    /// Neighbours are joined if both of their squared distances are below these.
    int colourLimit, positionLimit;
};

/// Replaces each pixel of `picture`, which must be continuous, with its segment's mean colour.
void paintSegments(Mat_<Vec4b>& picture, const Modes& modes, int minPixels);

} // namespace cv::warpcv::detail

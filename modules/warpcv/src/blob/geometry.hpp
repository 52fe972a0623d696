// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "runtime/call.hpp"

#include <opencv2/core.hpp>

namespace cv::warpcv::detail {

/// Where the resized copy of an image lies in its blob.
struct Placement {
    Rect resized;          ///< In blob pixels. It overhangs the blob when cropped.
    double scaleX, scaleY; ///< Image pixels for each blob pixel.
};

/// The requested size, or the first image's if none was given. Throws if it is not usable.
Size resolveBlobSize(const Caller& caller, Size requested, Size firstImage);

/// Rounds where and as cv::dnn does, in float: a pixel's difference would shift the whole picture.
Placement placeImage(const Caller& caller, Size image, Size blob, int paddingMode);

} // namespace cv::warpcv::detail

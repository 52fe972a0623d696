// SPDX-License-Identifier: Apache-2.0
// Finds the boxes, scores, keypoints and angles among the values of a detector's head.
#pragma once

#include "inference/postprocess/decode.hpp"

namespace cv::warpcv::detail {

/// `scores` is null if they are in the head. Checks the shapes and the parameters, but no pointers.
DecodePlan planHead(const Caller& caller, const BlobView& head, const BlobView* scores,
                    const DetectionParams& param);

} // namespace cv::warpcv::detail

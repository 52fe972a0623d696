// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "opencv2/warpcv/outputs_raw.hpp"
#include "runtime/call.hpp"

namespace cv::warpcv::detail {

/// Throws if a head of three dimensions has the shape of a well-known kind that the parameters do
/// not describe. Any numbers can be decoded, so such a head would give confident, false boxes.
void requireLikelyShape(const Caller& caller, const BlobView& head, const DetectionParams& param);

} // namespace cv::warpcv::detail

// SPDX-License-Identifier: Apache-2.0
// An integer whose bits are read as a float is too small by 2^-149 (see subnormal.cuh). No float is
// large enough to undo that in one step, so a weighted sum does it in two.
#pragma once

namespace cv::warpcv::device {

/// Scales the weights that multiply such integers, so that the products are normal floats.
constexpr float kSubnormalWeightScale = 0x1p100F;

/// Multiplies the sum, or the weights of a second pass, by the rest of 2^149.
constexpr float kSubnormalSumScale = 0x1p49F;

} // namespace cv::warpcv::device

// SPDX-License-Identifier: Apache-2.0
#pragma once

namespace cv::warpcv::device {

/// How a quotient is formed. OfTheConstant divides the second operand by the first.
enum class Division { Rounded, Truncated, OfTheConstant };

} // namespace cv::warpcv::device

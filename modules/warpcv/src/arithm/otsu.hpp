// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "runtime/images.hpp"

namespace cv::warpcv::detail {

/// The level that best parts a CV_8UC1 image in two. Waits for the stream.
int otsuThreshold(Call& call, const Source& image);

} // namespace cv::warpcv::detail

// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "arguments/images.hpp"

namespace cv::warpcv::detail {

/// Otsu's threshold for a CV_8UC1 image. Waits for the stream.
int otsuThreshold(Call& call, const Source& image);

} // namespace cv::warpcv::detail

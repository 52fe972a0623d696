// SPDX-License-Identifier: Apache-2.0
// The files that nvJPEG cannot decode rightly, by cv::imdecode.
#pragma once

#include "jpeg/header.hpp"

namespace cv::warpcv::detail {

/// `flags` are JpegFlags. Throws if the file cannot be read.
Mat decodeOnHost(const Caller& caller, Bytes file, int flags);

/// The same for a JPEG file whose last scan may break off. Throws if it does.
Mat decodeOnHostIfWhole(const Caller& caller, Bytes file, const JpegHeader& header, int flags);

} // namespace cv::warpcv::detail

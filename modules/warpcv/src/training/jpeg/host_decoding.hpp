// SPDX-License-Identifier: Apache-2.0
// Decodes with cv::imdecode the files that the GPU cannot decode correctly.
#pragma once

#include "training/jpeg/header.hpp"

namespace cv::warpcv::detail {

/// Whether WarpCV was built with OpenCV's imgcodecs module.
bool canDecodeOnHost();

/// `flags` are JpegFlags. Throws if the file cannot be read.
Mat decodeOnHost(const Caller& caller, Bytes file, int flags);

/// Decodes a JPEG file, which may lack its end marker.
Mat decodeOnHost(const Caller& caller, Bytes file, const JpegHeader& header, int flags);

} // namespace cv::warpcv::detail

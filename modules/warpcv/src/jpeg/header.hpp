// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "runtime/call.hpp"

#include <vector>

namespace cv::warpcv::detail {

struct JpegHeader {
    Size size; ///< As stored, before it is turned.
    int channels = 0;
    int orientation = 1; ///< EXIF's, from 1 to 8.
    /// What comes before the first scan, less comments and metadata.
    std::vector<uint8_t> preamble;
    size_t scanOffset = 0;
};

/// Walks the whole file, since a decoder may make up the rest of a truncated one. Throws for any
/// but a complete, Huffman-coded file of 8 bits and 1 or 3 channels.
JpegHeader readJpegHeader(const Caller& caller, const uint8_t* file, size_t length);

} // namespace cv::warpcv::detail

// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "jpeg/segments.hpp"
#include "runtime/call.hpp"

#include <vector>

namespace cv::warpcv::detail {

struct JpegHeader {
    Size size; ///< As stored, before it is turned.
    int components = 0;
    int orientation = 1; ///< EXIF's, from 1 to 8.
    bool hasEndMarker = false;
    size_t scansEnd = 0; ///< At the end marker, or else the end of the file.

    /// Whether it is of a kind that nvJPEG is known to decode as libjpeg does. For many others it
    /// reports success and gives a wrong picture, so this admits kinds one by one.
    bool suitsNvjpeg = false;

    /// What comes before the first scan, less comments and metadata.
    std::vector<uint8_t> preamble;
    size_t scansBegin = 0;
};

bool isJpeg(Bytes file);

/// Walks the whole file. Throws if it has no picture of 8 bits, or if its segments show that part
/// of the picture is missing, which a decoder would make up.
JpegHeader readJpegHeader(const Caller& caller, Bytes file);

[[noreturn]] void refuseTruncatedFile(const Caller& caller);

} // namespace cv::warpcv::detail

// SPDX-License-Identifier: Apache-2.0
// Parses a JPEG file's segments on the host, and decides whether the GPU may decode it.
#pragma once

#include "runtime/call.hpp"
#include "training/jpeg/scan.hpp"

#include <vector>

namespace cv::warpcv::detail {

struct JpegHeader {
    Size size; ///< As stored, before the orientation is applied.
    int components = 0;
    int orientation = 1; ///< EXIF's, from 1 to 8.
    bool hasEndMarker = false;
    size_t scansEnd = 0;       ///< The offset of the end marker, or else of the last scan's end.
    std::vector<Scan> scans;   ///< They point into the file.
    bool hasEveryScan = false; ///< A progressive file may leave out the last ones.

    /// Whether this is a kind of file that the GPU decodes as libjpeg does. For many other kinds
    /// nvJPEG reports success and gives a wrong image, so this is an allow-list.
    bool suitsGpu = false;

    // These two are meant for a file that suits the GPU, whose chroma is sampled 1x1.
    Size lumaSampling;
    std::vector<Bytes> steps; ///< Each component's quantisation table.

    /// The segments before the first scan, without comments and metadata.
    std::vector<uint8_t> preamble;
    size_t scansBegin = 0;

    bool isTransposed() const { return orientation > 4; }
};

bool isJpeg(Bytes file);

/// Parses every segment of the file. Throws if it has no 8-bit image, or if its segments show that
/// part of the image is missing, which a decoder would silently fill in.
JpegHeader readJpegHeader(const Caller& caller, Bytes file);

[[noreturn]] void refuseTruncatedFile(const Caller& caller);

} // namespace cv::warpcv::detail

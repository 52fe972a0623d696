// SPDX-License-Identifier: Apache-2.0
// JPEG files of many kinds, written by libjpeg.
#pragma once

#include <opencv2/core.hpp>

#include <functional>
#include <vector>

struct jpeg_compress_struct;

namespace support {

using File = std::vector<uchar>;

/// Changes libjpeg's settings from its defaults, which give a baseline file of grey or 4:2:0.
using Encoding = std::function<void(jpeg_compress_struct& settings)>;

/// How many levels a decoded value may be from cv::imread's. The two inverse DCTs may each be a
/// level off in each component, and the two colour conversions and chroma upsamplers round
/// differently.
constexpr int kJpegTolerance = 4;

/// The pixels are grey, RGB or CMYK.
File encoded(const cv::Mat& pixels, const Encoding& encoding = {});

void arithmeticCoding(jpeg_compress_struct& settings);
void optimisedTables(jpeg_compress_struct& settings);
void progressive(jpeg_compress_struct& settings);

Encoding both(const Encoding& first, const Encoding& second);
Encoding ofQuality(int quality, bool baseline = true);

/// Sets the horizontal and vertical sampling factors of the first components.
Encoding sampling(const std::vector<cv::Size>& factors);

/// Adds an EXIF segment with that orientation.
File oriented(File file, uchar orientation, bool littleEndian);

/// Removes the segments before the first scan that have this marker.
File withoutSegments(const File& file, uchar marker);

} // namespace support

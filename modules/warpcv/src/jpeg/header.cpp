// SPDX-License-Identifier: Apache-2.0
#include "jpeg/header.hpp"

#include <cstring>

namespace cv::warpcv::detail {
namespace {

constexpr int kMarkerPrefix = 0xFF;
constexpr int kBaselineFrame = 0xC0;
constexpr int kProgressiveFrame = 0xC2;
constexpr int kStartOfImage = 0xD8;
constexpr int kEndOfImage = 0xD9;
constexpr int kStartOfScan = 0xDA;
constexpr int kJfifSegment = 0xE0;
constexpr int kExifSegment = 0xE1;
constexpr int kAdobeSegment = 0xEE;
constexpr int kMarkerAndLengthBytes = 4;

/// Numbers beyond the end are 0.
struct Bytes {
    const uint8_t* data;
    size_t length;
    bool littleEndian = false;

    uint32_t number(size_t offset, size_t bytes) const
    {
        uint32_t value = 0;
        for (size_t i = 0; i < bytes && offset + bytes <= length; ++i)
            value = value << 8 | data[offset + (littleEndian ? bytes - 1 - i : i)];
        return value;
    }
};

/// Among these codes, three start tables and not frames.
bool startsFrame(int marker)
{
    return (marker & 0xF0) == kBaselineFrame && marker != 0xC4 && marker != 0xC8 && marker != 0xCC;
}

/// A stuffed byte, a restart or padding: these have no segment, and may lie within a scan.
bool standsAlone(int marker)
{
    return marker <= 1 || (marker & 0xF8) == 0xD0 || marker == kMarkerPrefix;
}

/// Of the applications' segments, two tell the colour space.
bool bearsOnPixels(int marker)
{
    return marker <= kJfifSegment || marker == kAdobeSegment;
}

/// 0 if the segment has none.
int orientationIn(Bytes segment)
{
    constexpr char kSignature[] = "Exif\0";
    constexpr uint32_t kOrientationTag = 0x112;
    constexpr size_t kEntryBytes = 12;
    if (segment.length < sizeof kSignature + 2 ||
        std::memcmp(segment.data, kSignature, sizeof kSignature) != 0)
        return 0;
    const uint8_t* start = segment.data + sizeof kSignature;
    const Bytes tiff{start, segment.length - sizeof kSignature, *start == 'I'};
    const size_t directory = tiff.number(4, 4);
    for (size_t i = 0; i < tiff.number(directory, 2); ++i) {
        const size_t entry = directory + 2 + i * kEntryBytes;
        if (tiff.number(entry, 2) == kOrientationTag)
            return static_cast<int>(tiff.number(entry + 8, 2));
    }
    return 0;
}

void readFrame(const Caller& caller, int marker, Bytes segment, JpegHeader& header)
{
    const auto field = [&](int offset, int bytes) {
        return static_cast<int>(segment.number(offset, bytes));
    };
    header.size = {field(3, 2), field(1, 2)};
    header.channels = field(5, 1);
    if (marker > kProgressiveFrame)
        caller.fail(Error::StsUnsupportedFormat,
                    "the file is unsupported: it is lossless, hierarchical or arithmetic-coded");
    if (field(0, 1) != 8 || (header.channels != 1 && header.channels != 3) || header.size.empty())
        caller.fail(Error::StsUnsupportedFormat,
                    cv::format("the file is unsupported: it is %dx%d with %d channels of %d bits, "
                               "and must have a size, and 1 or 3 channels of 8 bits",
                               header.size.width, header.size.height, header.channels,
                               field(0, 1)));
}

/// Calls `visit(marker, segment)` for each, up to the end of the image.
template <class Visitor>
void visitSegments(const Caller& caller, Bytes file, Visitor visit)
{
    for (size_t at = 2; at < file.length;) {
        const void* prefix = std::memchr(file.data + at, kMarkerPrefix, file.length - at);
        if (prefix == nullptr)
            break;
        at = static_cast<const uint8_t*>(prefix) - file.data + 1;
        const int marker = static_cast<int>(file.number(at, 1));
        if (marker == kEndOfImage)
            return;
        if (standsAlone(marker))
            continue;
        const size_t length = file.number(++at, 2);
        if (length < 2 || length > file.length - at)
            break;
        visit(marker, Bytes{file.data + at + 2, length - 2});
        at += length;
    }
    caller.fail(Error::StsParseError, "the file is truncated: its image has no end");
}

} // namespace

JpegHeader readJpegHeader(const Caller& caller, const uint8_t* file, size_t length)
{
    const Bytes bytes{file, length};
    if (bytes.number(0, 2) != (kMarkerPrefix << 8 | kStartOfImage))
        caller.fail(Error::StsUnsupportedFormat,
                    length == 0 ? "the file is empty" : "the file is not a JPEG");
    JpegHeader header;
    header.preamble = {kMarkerPrefix, kStartOfImage};
    int orientation = 0;
    int frames = 0;
    bool scansAFrame = false;
    visitSegments(caller, bytes, [&](int marker, Bytes segment) {
        if (startsFrame(marker)) {
            readFrame(caller, marker, segment, header);
            ++frames;
        }
        if (header.scanOffset != 0)
            return;
        const uint8_t* start = segment.data - kMarkerAndLengthBytes;
        if (marker == kStartOfScan) {
            header.scanOffset = start - file;
            scansAFrame = frames == 1;
        } else if (bearsOnPixels(marker)) {
            header.preamble.insert(header.preamble.end(), start, segment.data + segment.length);
        } else if (marker == kExifSegment && orientation == 0) {
            orientation = orientationIn(segment);
        }
    });
    if (frames != 1 || !scansAFrame)
        caller.fail(Error::StsParseError,
                    "the file is damaged: it must have one frame, and then a scan");
    header.orientation = orientation >= 1 && orientation <= 8 ? orientation : 1;
    return header;
}

} // namespace cv::warpcv::detail

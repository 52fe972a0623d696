// SPDX-License-Identifier: Apache-2.0
// The outer structure of a JPEG file: markers, their segments, and the coded data of scans.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>

namespace cv::warpcv::detail {

constexpr int kMarkerPrefix = 0xFF;
constexpr int kStartOfImage = 0xD8;
constexpr int kEndOfImage = 0xD9;
constexpr int kStartOfScan = 0xDA;

struct Bytes {
    const uint8_t* data;
    size_t length;
    bool littleEndian = false;

    /// Reads an unsigned integer. Returns 0 if it extends beyond the end.
    uint32_t number(size_t offset, size_t bytes) const
    {
        uint32_t value = 0;
        for (size_t i = 0; i < bytes && offset + bytes <= length; ++i)
            value = value << 8 | data[offset + (littleEndian ? bytes - 1 - i : i)];
        return value;
    }

    int byte(size_t offset) const { return static_cast<int>(number(offset, 1)); }
    int word(size_t offset) const { return static_cast<int>(number(offset, 2)); }

    /// The first offset from `from` on that holds the value, or else the length.
    size_t find(int value, size_t from) const
    {
        const void* found = std::memchr(data + from, value, length - from);
        return found != nullptr ? static_cast<const uint8_t*>(found) - data : length;
    }

    /// The given range, clipped to the end. It must not start beyond the end.
    Bytes part(size_t offset, size_t bytes) const
    {
        return {data + offset, std::min(bytes, length - offset)};
    }

    Bytes withoutFinalZeros() const
    {
        size_t end = length;
        while (end != 0 && data[end - 1] == 0)
            --end;
        return part(0, end);
    }

    /// The comparison includes the text's terminating zero.
    template <size_t Length>
    bool startsWith(const char (&text)[Length]) const
    {
        return length >= Length && std::memcmp(data, text, Length) == 0;
    }
};

struct MarkerSegment {
    int marker;
    Bytes contents;
    size_t begin, end;    ///< Offsets in the file, including the marker and the length field.
    Bytes codedData{};    ///< The entropy-coded data that follows a scan's segment.
    int64_t restarts = 0; ///< The number of restart markers in `codedData`.
};

/// Reads the segments that follow the start of the image.
class SegmentReader {
public:
    explicit SegmentReader(Bytes file) : file_(file) {}

    /// Returns nothing at the end marker, or where the file is cut short.
    std::optional<MarkerSegment> next();

    /// Where the end marker is, if it has been reached.
    std::optional<size_t> endMarker() const { return endMarker_; }

    /// Whether everything so far is as an encoder writes it: no bytes between the segments, and the
    /// restart markers in order.
    bool isTidy() const { return tidy_; }

private:
    bool findMarker();
    int64_t skipCodedData();

    Bytes file_;
    size_t at_ = 2;
    std::optional<size_t> endMarker_;
    bool tidy_ = true;
};

} // namespace cv::warpcv::detail

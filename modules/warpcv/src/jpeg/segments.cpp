// SPDX-License-Identifier: Apache-2.0
#include "jpeg/segments.hpp"

namespace cv::warpcv::detail {
namespace {

constexpr int kFirstRestart = 0xD0;
constexpr int kRestartCodes = 8;

bool isRestart(int marker)
{
    return marker >= kFirstRestart && marker < kFirstRestart + kRestartCodes;
}

/// A stuffed byte, a restart or padding: these have no segment.
bool standsAlone(int marker)
{
    return marker <= 1 || isRestart(marker) || marker == kMarkerPrefix;
}

} // namespace

std::optional<Segment> SegmentReader::next()
{
    const size_t expected = at_;
    while (findMarker() && standsAlone(file_.byte(at_ + 1)))
        ++at_;
    tidy_ = tidy_ && at_ == expected;
    const int marker = file_.byte(at_ + 1);
    if (marker == kEndOfImage)
        endMarker_ = at_;
    const size_t length = file_.word(at_ + 2);
    if (endMarker_ || length < 2 || at_ + 2 + length > file_.length)
        return std::nullopt;
    Segment segment{marker, {file_.data + at_ + 4, length - 2}, at_, at_ + 2 + length};
    at_ = segment.end;
    if (marker == kStartOfScan)
        segment.restarts = skipCodedData();
    return segment;
}

/// Moves to the next prefix, or to the end of the file.
bool SegmentReader::findMarker()
{
    const void* prefix = std::memchr(file_.data + at_, kMarkerPrefix, file_.length - at_);
    at_ = prefix != nullptr ? static_cast<const uint8_t*>(prefix) - file_.data : file_.length;
    return prefix != nullptr;
}

int64_t SegmentReader::skipCodedData()
{
    int64_t restarts = 0;
    for (; findMarker() && standsAlone(file_.byte(at_ + 1)); ++at_) {
        const int marker = file_.byte(at_ + 1);
        tidy_ = tidy_ && (marker == 0 || marker == kFirstRestart + restarts % kRestartCodes);
        restarts += isRestart(marker) ? 1 : 0;
    }
    return restarts;
}

} // namespace cv::warpcv::detail

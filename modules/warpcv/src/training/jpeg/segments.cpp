// SPDX-License-Identifier: Apache-2.0
#include "training/jpeg/segments.hpp"

namespace cv::warpcv::detail {
namespace {

constexpr int kFirstRestart = 0xD0;
constexpr int kRestartCodes = 8;

bool isRestart(int marker)
{
    return marker >= kFirstRestart && marker < kFirstRestart + kRestartCodes;
}

/// Whether this is a stuffed byte, a restart marker or padding, none of which has a segment.
bool standsAlone(int marker)
{
    return marker <= 1 || isRestart(marker) || marker == kMarkerPrefix;
}

} // namespace

std::optional<MarkerSegment> SegmentReader::next()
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
    MarkerSegment segment{marker, {file_.data + at_ + 4, length - 2}, at_, at_ + 2 + length};
    at_ = segment.end;
    if (marker == kStartOfScan) {
        segment.restarts = skipCodedData();
        segment.codedData = file_.part(segment.end, at_ - segment.end);
    }
    return segment;
}

/// Moves to the next marker prefix, or to the end of the file.
bool SegmentReader::findMarker()
{
    at_ = file_.find(kMarkerPrefix, at_);
    return at_ != file_.length;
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

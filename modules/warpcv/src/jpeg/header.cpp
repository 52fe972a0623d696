// SPDX-License-Identifier: Apache-2.0
#include "jpeg/header.hpp"

#include <algorithm>
#include <bitset>

namespace cv::warpcv::detail {
namespace {

constexpr int kBaselineFrame = 0xC0;
constexpr int kProgressiveFrame = 0xC2;
constexpr int kHuffmanTables = 0xC4;
constexpr int kQuantisationTables = 0xDB;
constexpr int kRestartInterval = 0xDD;
constexpr int kJfifSegment = 0xE0;
constexpr int kExifSegment = 0xE1;
constexpr int kAdobeSegment = 0xEE;

constexpr int kBlockSide = 8;
constexpr int kCoefficients = kBlockSide * kBlockSide;

/// Among these codes, three start tables and not frames.
bool startsFrame(int marker)
{
    return (marker & 0xF0) == kBaselineFrame && marker != kHuffmanTables && marker != 0xC8 &&
           marker != 0xCC;
}

/// 0 if the segment has none.
int orientationIn(Bytes segment)
{
    constexpr char kSignature[] = "Exif\0";
    constexpr uint32_t kOrientationTag = 0x112;
    constexpr size_t kEntryBytes = 12;
    if (!segment.startsWith(kSignature))
        return 0;
    const Bytes tiff{segment.data + sizeof kSignature, segment.length - sizeof kSignature,
                     segment.byte(sizeof kSignature) == 'I'};
    const size_t directory = tiff.number(4, 4);
    for (size_t i = 0; i < tiff.number(directory, 2); ++i) {
        const size_t entry = directory + 2 + i * kEntryBytes;
        if (tiff.number(entry, 2) == kOrientationTag)
            return tiff.word(entry + 8);
    }
    return 0;
}

struct Component {
    int id;
    Size sampling;
    int quantisationTable;
    std::bitset<kCoefficients> finished; ///< The coefficients whose last bit a scan has given.
};

class HeaderReader {
public:
    explicit HeaderReader(const Caller& caller) : caller_(caller) {}

    JpegHeader read(Bytes file)
    {
        header_.preamble = {kMarkerPrefix, kStartOfImage};
        SegmentReader segments(file);
        while (const std::optional<Segment> segment = segments.next()) {
            take(*segment);
            // nvJPEG gets no metadata: before CUDA 12.3 it crashes on damaged EXIF data.
            if (scans_ == 0 && segment->marker < kJfifSegment)
                header_.preamble.insert(header_.preamble.end(), file.data + segment->begin,
                                        file.data + segment->end);
        }
        header_.hasEndMarker = segments.endMarker().has_value();
        header_.scansEnd = segments.endMarker().value_or(file.length);
        const bool finished =
            scans_ != 0 && std::all_of(components_.begin(), components_.end(),
                                       [](const Component& one) { return one.finished.all(); });
        // A progressive file may stop short on purpose, and then says so with its end marker.
        if (lastScanIsShort_ || (!finished && !header_.hasEndMarker))
            refuseTruncatedFile(caller_);
        if (scans_ == 0)
            refuseDamagedFile();
        if (!finished && !isProgressive())
            refuseTruncatedFile(caller_);
        header_.orientation = orientation_ >= 1 && orientation_ <= 8 ? orientation_ : 1;
        header_.suitsNvjpeg =
            usual_ && finished && segments.isTidy() && header_.hasEndMarker && hasUsualComponents();
        return header_;
    }

private:
    [[noreturn]] void refuseDamagedFile() const
    {
        caller_.fail(
            Error::StsParseError,
            "the file is damaged: it must have one frame, and then a scan of its components");
    }

    bool isProgressive() const { return frame_ % 4 == kProgressiveFrame % 4; }

    void take(const Segment& segment)
    {
        const Bytes& contents = segment.contents;
        if (startsFrame(segment.marker))
            takeFrame(segment.marker, contents);
        else if (segment.marker == kStartOfScan)
            takeScan(segment);
        else if (segment.marker == kHuffmanTables)
            takeHuffmanTables(contents);
        else if (segment.marker == kQuantisationTables)
            takeQuantisationTables(contents);
        else if (segment.marker == kRestartInterval)
            takeRestartInterval(contents);
        else if (segment.marker == kAdobeSegment && contents.startsWith("Adobe"))
            adobeSaysRgb_ = contents.byte(11) == 0;
        else if (segment.marker == kExifSegment && orientation_ == 0 && scans_ == 0)
            orientation_ = orientationIn(contents);
        else
            usual_ = usual_ && segment.marker >= kJfifSegment && scans_ == 0;
    }

    void takeFrame(int marker, Bytes frame)
    {
        if (frame_ != 0)
            refuseDamagedFile();
        frame_ = marker;
        header_.size = {frame.word(3), frame.word(1)};
        header_.components = frame.byte(5);
        if (frame.byte(0) != 8 || header_.size.empty())
            caller_.fail(
                Error::StsUnsupportedFormat,
                cv::format("the file is unsupported: it is %dx%d with %d bits a sample, and "
                           "must have a size and 8 bits",
                           header_.size.width, header_.size.height, frame.byte(0)));
        for (int i = 0, at = 6; i < header_.components; ++i, at += 3) {
            const Size sampling(frame.byte(at + 1) >> 4, frame.byte(at + 1) & 15);
            if (sampling.empty())
                refuseDamagedFile();
            components_.push_back({frame.byte(at), sampling, frame.byte(at + 2), {}});
            mostSampling_ = {std::max(mostSampling_.width, sampling.width),
                             std::max(mostSampling_.height, sampling.height)};
        }
        usual_ = usual_ && marker <= kProgressiveFrame;
    }

    void takeHuffmanTables(Bytes tables)
    {
        constexpr int kLongestCode = 16;
        for (size_t at = 0; at < tables.length;) {
            huffmanTables_.set(tables.byte(at));
            size_t symbols = 0;
            for (int length = 1; length <= kLongestCode; ++length)
                symbols += tables.byte(at + length);
            at += 1 + kLongestCode + symbols;
        }
    }

    void takeQuantisationTables(Bytes tables)
    {
        for (size_t at = 0; at < tables.length;) {
            const int entryBytes = tables.byte(at) >> 4 == 0 ? 1 : 2;
            usual_ = usual_ && entryBytes == 1 && scans_ == 0;
            quantisationTables_.set(tables.byte(at) & 15);
            at += 1 + kCoefficients * entryBytes;
        }
    }

    void takeRestartInterval(Bytes contents)
    {
        restartInterval_ = contents.word(0);
        usual_ = usual_ && scans_ == 0;
    }

    void takeScan(const Segment& segment)
    {
        // Each scan is a pass over the whole picture, however few bytes it has. Encoders write
        // about ten.
        constexpr int kMostScans = 500;
        if (++scans_ > kMostScans)
            caller_.fail(Error::StsOutOfRange,
                         cv::format("the file is too large: it has over %d scans", kMostScans));
        if (scans_ == 1)
            header_.scansBegin = segment.begin;
        const Bytes& scan = segment.contents;
        const int count = scan.byte(0);
        const int first = isProgressive() ? scan.byte(1 + 2 * count) : 0;
        const int last = isProgressive() ? scan.byte(2 + 2 * count) : kCoefficients - 1;
        const int precision = isProgressive() ? scan.byte(3 + 2 * count) : 0;
        const Component* previous = nullptr;
        for (int i = 0; i < count; ++i) {
            Component& component = componentWithId(scan.byte(1 + 2 * i), previous);
            for (int k = first; k <= std::min(last, kCoefficients - 1); ++k)
                component.finished[k] = (precision & 15) == 0;
            // Webcams leave the tables out, and mean the standard's examples.
            const int dcTable = scan.byte(2 + 2 * i) >> 4;
            const int acTable = scan.byte(2 + 2 * i) & 15;
            usual_ = usual_ && dcTable <= 1 && acTable <= 1 &&
                     (first != 0 || precision >> 4 != 0 || huffmanTables_[dcTable]) &&
                     (last == 0 || huffmanTables_[0x10 | acTable]) &&
                     quantisationTables_[component.quantisationTable] &&
                     (previous == nullptr || &component > previous);
            previous = &component;
        }
        if (previous == nullptr)
            refuseDamagedFile();
        // Lossless scans have no blocks, and libjpeg is left to judge them.
        const int64_t restarts =
            frame_ % 4 == 3 ? segment.restarts
                            : expectedRestarts(count == 1 ? previous->sampling : Size(1, 1));
        lastScanIsShort_ = segment.restarts < restarts;
        // nvJPEG gets some coefficients wrong in progressive scans that have restarts.
        usual_ = usual_ && segment.restarts == restarts &&
                 (isProgressive() ? restartInterval_ == 0 : count == header_.components);
    }

    /// Some encoders give all components one id, and then their order counts.
    Component& componentWithId(int id, const Component* previous)
    {
        const auto found =
            std::find_if(components_.begin(), components_.end(), [&](const Component& one) {
                return one.id == id &&
                       (previous == nullptr || previous->id != id || &one > previous);
            });
        if (found == components_.end())
            refuseDamagedFile();
        return *found;
    }

    /// `sampling` is that of a scan's only component, whose units are its blocks. The units of
    /// several components are as large as the blocks of one that is sampled 1x1.
    int64_t expectedRestarts(Size sampling) const
    {
        if (restartInterval_ == 0)
            return 0;
        const int64_t units =
            int64_t{divUp(header_.size.width * sampling.width, kBlockSide * mostSampling_.width)} *
            divUp(header_.size.height * sampling.height, kBlockSide * mostSampling_.height);
        return (units - 1) / restartInterval_;
    }

    /// Grey, or YCbCr at 4:4:4, 4:2:2, 4:4:0, 4:2:0 or 4:1:1.
    bool hasUsualComponents() const
    {
        // The two libraries treat the chroma of a tiny picture differently.
        constexpr int kLeastSide = 2 * kBlockSide;
        const Size single(1, 1);
        const Size luma = components_[0].sampling;
        if (std::min(header_.size.width, header_.size.height) < kLeastSide)
            return false;
        if (components_.size() != 3)
            return components_.size() == 1 && luma == single;
        const bool idsSayRgb = components_[0].id == 'R';
        const bool idsDiffer =
            components_[0].id != components_[1].id && components_[1].id != components_[2].id;
        return !adobeSaysRgb_ && !idsSayRgb && idsDiffer && components_[1].sampling == single &&
               components_[2].sampling == single &&
               (std::max(luma.width, luma.height) <= 2 || luma == Size(4, 1));
    }

    const Caller& caller_;
    JpegHeader header_;
    int frame_ = 0; ///< Its marker.
    std::vector<Component> components_;
    Size mostSampling_;
    std::bitset<256> huffmanTables_;
    std::bitset<256> quantisationTables_;
    int restartInterval_ = 0;
    int orientation_ = 0;
    int scans_ = 0;
    bool lastScanIsShort_ = false;
    bool adobeSaysRgb_ = false;
    bool usual_ = true; ///< Whether no segment so far has been of a kind to keep from nvJPEG.
};

} // namespace

bool isJpeg(Bytes file)
{
    return file.word(0) == (kMarkerPrefix << 8 | kStartOfImage);
}

JpegHeader readJpegHeader(const Caller& caller, Bytes file)
{
    return HeaderReader(caller).read(file);
}

void refuseTruncatedFile(const Caller& caller)
{
    caller.fail(Error::StsParseError, "the file is truncated: part of its picture is missing");
}

} // namespace cv::warpcv::detail

// SPDX-License-Identifier: Apache-2.0
#include "training/jpeg/header.hpp"

#include <algorithm>
#include <array>
#include <bitset>

namespace cv::warpcv::detail {
namespace {

constexpr int kBaselineFrame = 0xC0;
constexpr int kProgressiveFrame = 0xC2;
constexpr int kLosslessFrame = 0xC3;
constexpr int kHuffmanTables = 0xC4;
constexpr int kArithmeticFrame = 0xC9;
constexpr int kArithmeticProgressiveFrame = 0xCA;
constexpr int kArithmeticTables = 0xCC;
constexpr int kQuantisationTables = 0xDB;
constexpr int kRestartInterval = 0xDD;
constexpr int kJfifSegment = 0xE0;
constexpr int kExifSegment = 0xE1;
constexpr int kAdobeSegment = 0xEE;

/// Added to a slot, this selects an AC table in place of a DC one.
constexpr int kAcClass = 0x10;

/// The markers 0xC0 to 0xCF start frames, except for two that start tables and one that is
/// reserved.
bool startsFrame(int marker)
{
    return (marker & 0xF0) == kBaselineFrame && marker != kHuffmanTables && marker != 0xC8 &&
           marker != kArithmeticTables;
}

/// Returns the EXIF orientation, or 0 if the segment has none.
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
    std::bitset<kCoefficients> begun;           ///< The coefficients that a scan has coded.
    std::array<int, kCoefficients> missingBits; ///< The low bits that each of those still lacks.

    bool isFinished() const { return begun.all() && missingBits == decltype(missingBits){}; }
};

class HeaderReader {
public:
    explicit HeaderReader(const Caller& caller) : caller_(caller) {}

    JpegHeader read(Bytes file)
    {
        header_.preamble = {kMarkerPrefix, kStartOfImage};
        SegmentReader segments(file);
        while (const std::optional<MarkerSegment> segment = segments.next()) {
            take(*segment);
            if (header_.scans.empty() && segment->marker < kJfifSegment)
                header_.preamble.insert(header_.preamble.end(), file.data + segment->begin,
                                        file.data + segment->end);
        }
        header_.hasEndMarker = segments.endMarker().has_value();
        header_.scansEnd = segments.endMarker().value_or(header_.scansEnd);
        header_.hasEveryScan = !header_.scans.empty() &&
                               std::all_of(components_.begin(), components_.end(),
                                           [](const Component& one) { return one.isFinished(); });
        if (lacksData_ || (!header_.hasEndMarker &&
                           (!header_.hasEveryScan || header_.scans.back().codedData.length == 0)))
            refuseTruncatedFile(caller_);
        if (header_.scans.empty())
            refuseDamagedFile();
        // A progressive file may omit its last scans on purpose, and then has an end marker. Even
        // so, it must have each component's DC coefficients.
        if (std::any_of(components_.begin(), components_.end(),
                        [](const Component& one) { return !one.begun[0]; }))
            refuseTruncatedFile(caller_);
        header_.orientation = orientation_ >= 1 && orientation_ <= 8 ? orientation_ : 1;
        header_.suitsGpu = usual_ && header_.hasEveryScan && segments.isTidy() &&
                           header_.hasEndMarker && hasUsualComponents();
        header_.lumaSampling = components_[0].sampling;
        for (const Component& component : components_)
            header_.steps.push_back(quantisationTable(component));
        return std::move(header_);
    }

private:
    [[noreturn]] void refuseDamagedFile() const
    {
        caller_.fail(
            Error::StsParseError,
            "the file is damaged: it must have one frame, and then a scan of its components");
    }

    bool isProgressive() const { return frame_ % 4 == kProgressiveFrame % 4; }
    bool isLossless() const { return frame_ % 4 == kLosslessFrame % 4; }
    bool isArithmetic() const { return frame_ >= kArithmeticFrame; }

    void take(const MarkerSegment& segment)
    {
        const Bytes& contents = segment.contents;
        if (startsFrame(segment.marker))
            takeFrame(segment.marker, contents);
        else if (segment.marker == kStartOfScan)
            takeScan(segment);
        else if (segment.marker == kHuffmanTables)
            takeHuffmanTables(contents);
        else if (segment.marker == kArithmeticTables)
            takeArithmeticTables(contents);
        else if (segment.marker == kQuantisationTables)
            takeQuantisationTables(contents);
        else if (segment.marker == kRestartInterval)
            takeRestartInterval(contents);
        else if (segment.marker == kAdobeSegment && contents.startsWith("Adobe"))
            adobeSaysRgb_ = contents.byte(11) == 0;
        else if (segment.marker == kExifSegment && orientation_ == 0 && header_.scans.empty())
            orientation_ = orientationIn(contents);
        else
            usual_ = usual_ && segment.marker >= kJfifSegment && header_.scans.empty();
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
            components_.push_back({frame.byte(at), sampling, frame.byte(at + 2), {}, {}});
            maxSampling_ = {std::max(maxSampling_.width, sampling.width),
                            std::max(maxSampling_.height, sampling.height)};
        }
        usual_ = usual_ && marker <= kProgressiveFrame;
    }

    void takeHuffmanTables(Bytes tables)
    {
        for (size_t at = 0; at < tables.length;) {
            size_t symbols = 0;
            for (int length = 1; length <= kMaxCodeLength; ++length)
                symbols += tables.byte(at + length);
            huffmanTables_[tables.byte(at)] = tables.part(at + 1, kMaxCodeLength + symbols);
            at += 1 + kMaxCodeLength + symbols;
        }
    }

    void takeArithmeticTables(Bytes tables)
    {
        for (size_t at = 0; at < tables.length; at += 2)
            arithmeticTables_[tables.byte(at)] = tables.part(at + 1, 1);
        usual_ = false;
    }

    void takeQuantisationTables(Bytes tables)
    {
        for (size_t at = 0; at < tables.length;) {
            const int entryBytes = tables.byte(at) >> 4 == 0 ? 1 : 2;
            usual_ = usual_ && entryBytes == 1 && header_.scans.empty();
            quantisationTables_[tables.byte(at) & 15] = tables.part(at + 1, kCoefficients);
            at += 1 + kCoefficients * entryBytes;
        }
    }

    void takeRestartInterval(Bytes contents)
    {
        restartInterval_ = contents.word(0);
        usual_ = usual_ && header_.scans.empty();
    }

    void takeScan(const MarkerSegment& segment)
    {
        // Each scan costs a pass over the whole image, however few bytes it has. Encoders write
        // about ten.
        constexpr int kMaxScans = 500;
        if (header_.scans.size() == kMaxScans)
            caller_.fail(Error::StsOutOfRange,
                         cv::format("the file is too large: it has over %d scans", kMaxScans));
        if (header_.scans.empty())
            header_.scansBegin = segment.begin;
        header_.scansEnd = segment.end + segment.codedData.length;
        const Bytes& contents = segment.contents;
        const int count = contents.byte(0);
        const int precision = isProgressive() ? contents.byte(3 + 2 * count) : 0;
        Scan scan;
        scan.arithmetic = isArithmetic();
        scan.last = isLossless() ? 0 : kCoefficients - 1;
        if (isProgressive()) {
            scan.first = contents.byte(1 + 2 * count);
            scan.last = contents.byte(2 + 2 * count);
        }
        scan.kind = kindOf(scan, count, precision >> 4 != 0);
        scan.restartInterval = restartInterval_;
        scan.codedData = segment.codedData;
        const Component* previous = nullptr;
        for (int i = 0; i < count; ++i) {
            Component& component = componentWithId(contents.byte(1 + 2 * i), previous);
            takeBand(component, scan.first, isProgressive() ? scan.last : kCoefficients - 1,
                     precision);
            const int slots = contents.byte(2 + 2 * i);
            scan.components.push_back({static_cast<int>(&component - components_.data()),
                                       count == 1 ? 1 : component.sampling.area(),
                                       tableIn(slots >> 4, 0), tableIn(slots & 15, kAcClass)});
            usual_ = usual_ && hasUsualTables(scan, scan.components.back()) &&
                     quantisationTable(component).length == kCoefficients &&
                     (previous == nullptr || &component > previous);
            previous = &component;
        }
        if (previous == nullptr)
            refuseDamagedFile();
        scan.mcus = countMcus(count == 1 ? previous->sampling : Size(1, 1));
        const int64_t restarts = restartInterval_ != 0 ? (scan.mcus - 1) / restartInterval_ : 0;
        lacksData_ = lacksData_ || segment.restarts < restarts;
        // nvJPEG gets some coefficients wrong in progressive scans that have restarts.
        usual_ = usual_ && segment.restarts == restarts &&
                 (isProgressive() ? restartInterval_ == 0 : count == header_.components);
        header_.scans.push_back(std::move(scan));
    }

    /// Returns Unknown for the scans that cv::imdecode cannot read either.
    Scan::Kind kindOf(const Scan& scan, int components, bool refines) const
    {
        using Kind = Scan::Kind;
        const bool knownFrame = frame_ <= kLosslessFrame || frame_ == kArithmeticFrame ||
                                frame_ == kArithmeticProgressiveFrame;
        if (!knownFrame || std::max(components, header_.components) > kMaxComponents)
            return Kind::Unknown;
        if (!isProgressive())
            return isLossless() ? Kind::Lossless : Kind::Sequential;
        if (scan.first == 0 && scan.last == 0)
            return refines ? Kind::DcRefinement : Kind::DcFirst;
        if (scan.first == 0 || scan.first > scan.last || scan.last >= kCoefficients ||
            components != 1)
            return Kind::Unknown;
        return refines ? Kind::AcRefinement : Kind::AcFirst;
    }

    /// The high nibble of `precision` counts the low bits that are missing before the scan, and the
    /// low nibble those missing after it.
    void takeBand(Component& component, int first, int last, int precision)
    {
        const int missingBefore = precision >> 4;
        for (int k = first; k <= std::min(last, kCoefficients - 1); ++k) {
            // The scan that this one refines has been lost.
            if (missingBefore != 0 &&
                (!component.begun[k] || component.missingBits[k] > missingBefore))
                lacksData_ = true;
            component.begun.set(k);
            component.missingBits[k] = precision & 15;
        }
    }

    Bytes quantisationTable(const Component& component) const
    {
        const int slot = component.quantisationTable;
        return slot < kTableSlots ? quantisationTables_[slot] : Bytes{};
    }

    EntropyTable tableIn(int slot, int tableClass) const
    {
        return {slot, (isArithmetic() ? arithmeticTables_ : huffmanTables_)[tableClass + slot]};
    }

    /// Webcams omit the tables, which implies the standard's example tables. That counts as
    /// unusual.
    static bool hasUsualTables(const Scan& scan, const ScanComponent& component)
    {
        return component.dc.slot <= 1 && component.ac.slot <= 1 &&
               (!scan.usesDcTables() || component.dc.definition.length != 0) &&
               (!scan.usesAcTables() || component.ac.definition.length != 0);
    }

    /// Some encoders give all components the same id. Their order then identifies them.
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

    /// For a scan of one component, `sampling` is that component's, and each MCU is one block. For
    /// several it is 1x1, since their MCU covers as much as a block of a component sampled 1x1.
    int64_t countMcus(Size sampling) const
    {
        const int side = isLossless() ? 1 : kBlockSide;
        return int64_t{divUp(header_.size.width * sampling.width, side * maxSampling_.width)} *
               divUp(header_.size.height * sampling.height, side * maxSampling_.height);
    }

    /// Whether the image is grey, or YCbCr at 4:4:4, 4:2:2, 4:4:0, 4:2:0 or 4:1:1.
    bool hasUsualComponents() const
    {
        // libjpeg treats the chroma of a tiny image differently.
        constexpr int kMinSide = 2 * kBlockSide;
        const Size single(1, 1);
        const Size luma = components_[0].sampling;
        if (std::min(header_.size.width, header_.size.height) < kMinSide)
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
    int frame_ = 0; ///< The frame's marker, or 0 before the frame.
    std::vector<Component> components_;
    Size maxSampling_;
    std::array<Bytes, 256> huffmanTables_{}, arithmeticTables_{}; ///< By class and slot.
    std::array<Bytes, kTableSlots> quantisationTables_{};
    int restartInterval_ = 0;
    int orientation_ = 0;
    bool lacksData_ = false; ///< Whether a restart interval or a scan is missing.
    bool adobeSaysRgb_ = false;
    bool usual_ = true; ///< Whether every segment so far is of a kind that suits the GPU.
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

// SPDX-License-Identifier: Apache-2.0
#include "training/jpeg/huffman_table.hpp"

#include <algorithm>

namespace cv::warpcv::detail {
namespace {

using Definition = std::vector<uint8_t>;

Definition standardDcTable(Definition counts)
{
    counts.resize(kMaxCodeLength);
    for (uint8_t size = 0; size <= 11; ++size)
        counts.push_back(size);
    return counts;
}

/// The symbols that are not listed have codes of 16 bits, in ascending order.
Definition standardAcTable(Definition counts, const Definition& listed)
{
    counts.insert(counts.end(), listed.begin(), listed.end());
    for (int run = 0; run <= 15; ++run) {
        for (int size = 1; size <= 10; ++size) {
            const auto symbol = static_cast<uint8_t>(run << 4 | size);
            if (std::find(listed.begin(), listed.end(), symbol) == listed.end())
                counts.push_back(symbol);
        }
    }
    return counts;
}

/// Tables K.3 to K.6 of ITU-T T.81, which webcams imply when they omit theirs. Slot 0 is for luma
/// and slot 1 for chroma.
Bytes standardTable(int slot, HuffmanTable::Class tableClass)
{
    static const Definition kDc[] = {standardDcTable({0, 1, 5, 1, 1, 1, 1, 1, 1}),
                                     standardDcTable({0, 3, 1, 1, 1, 1, 1, 1, 1, 1, 1})};
    static const Definition kAc[] = {
        standardAcTable({0, 2, 1, 3, 3, 2, 4, 3, 5, 5, 4, 4, 0, 0, 1, 125},
                        {0x01, 0x02, 0x03, 0x00, 0x04, 0x11, 0x05, 0x12, 0x21, 0x31,
                         0x41, 0x06, 0x13, 0x51, 0x61, 0x07, 0x22, 0x71, 0x14, 0x32,
                         0x81, 0x91, 0xA1, 0x08, 0x23, 0x42, 0xB1, 0xC1, 0x15, 0x52,
                         0xD1, 0xF0, 0x24, 0x33, 0x62, 0x72, 0x82}),
        standardAcTable({0, 2, 1, 2, 4, 4, 3, 4, 7, 5, 4, 4, 0, 1, 2, 119},
                        {0x00, 0x01, 0x02, 0x03, 0x11, 0x04, 0x05, 0x21, 0x31, 0x06, 0x12,
                         0x41, 0x51, 0x07, 0x61, 0x71, 0x13, 0x22, 0x32, 0x81, 0x08, 0x14,
                         0x42, 0x91, 0xA1, 0xB1, 0xC1, 0x09, 0x23, 0x33, 0x52, 0xF0, 0x15,
                         0x62, 0x72, 0xD1, 0x0A, 0x16, 0x24, 0x34, 0xE1, 0x25, 0xF1})};
    if (slot > 1)
        return {};
    const Definition& table = (tableClass == HuffmanTable::Class::Dc ? kDc : kAc)[slot];
    return {table.data(), table.size()};
}

} // namespace

std::optional<CanonicalCodes> HuffmanTable::canonicalCodes(const EntropyTable& table,
                                                           Class tableClass)
{
    // A definition has the number of codes of each length, and then their symbols.
    const Bytes definition =
        table.definition.length != 0 ? table.definition : standardTable(table.slot, tableClass);
    CanonicalCodes codes{};
    int code = 0;
    int count = 0;
    for (int length = 1; length <= kMaxCodeLength; ++length, code *= 2) {
        codes.offsets[length] = count - code;
        code += definition.byte(length - 1);
        count += definition.byte(length - 1);
        if (code > 1 << length)
            return std::nullopt;
        codes.limits[length] = code << (kMaxCodeLength - length);
    }
    if (count > static_cast<int>(sizeof codes.symbols) ||
        static_cast<int>(definition.length) != kMaxCodeLength + count)
        return std::nullopt;
    std::memcpy(codes.symbols, definition.data + kMaxCodeLength, count);
    return codes;
}

HuffmanTable::HuffmanTable(const CanonicalCodes& codes) : codes_(codes)
{
    constexpr int kIgnoredBits = kMaxCodeLength - kLookupBits;
    for (uint32_t window = 0; window < codes.limits[kLookupBits];) {
        const HuffmanCode code = codes.find<1>(window);
        std::fill_n(&shortCodes_[window >> kIgnoredBits], 1 << (kLookupBits - code.length), code);
        window += 1 << (kMaxCodeLength - code.length);
    }
}

HuffmanCode HuffmanTable::longCode(unsigned window) const
{
    return codes_.find<kLookupBits + 1>(window);
}

void HuffmanTable::buildGroups()
{
    for (size_t window = 0; window < groups_.size(); ++window) {
        int bits = 0;
        int advance = 0;
        while (bits < kLookupBits && advance < Group::kEndOfBlock) {
            const HuffmanCode next = shortCodes_[(window << bits) % shortCodes_.size()];
            if (next.length == 0 || bits + next.length > kLookupBits ||
                advance + next.run() + 1 >= kCoefficients)
                break;
            bits += next.length + next.size();
            advance += next.endsBlock() ? Group::kEndOfBlock : next.run() + 1;
        }
        groups_[window] = {static_cast<uint8_t>(bits),
                           static_cast<uint8_t>(bits != 0 ? advance : kCoefficients)};
    }
}

} // namespace cv::warpcv::detail

// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "training/jpeg/scan.hpp"

#include <array>

namespace cv::warpcv::detail {

/// A Huffman table, prepared for fast code lookup.
class HuffmanTable {
public:
    static constexpr int kLookupBits = 11;

    enum class Class { Dc, Ac };

    /// Consecutive AC symbols of a sequential scan whose codes all lie within one lookup window.
    struct Group {
        static constexpr int kEndOfBlock = 2 * kCoefficients;

        uint8_t bits; ///< Their total length, including the extra bits.
        /// The number of coefficients skipped, plus kEndOfBlock if the last symbol ends the block.
        /// It is kCoefficients if the first code is too long for the lookup.
        uint8_t advance;
    };

    /// Returns nothing if the table is malformed, or is missing and has no default.
    static std::optional<CanonicalCodes> canonicalCodes(const EntropyTable& table,
                                                        Class tableClass);

    explicit HuffmanTable(const CanonicalCodes& codes);

    /// `window` is the next kMaxCodeLength bits.
    HuffmanCode code(unsigned window) const
    {
        const HuffmanCode found = shortCodes_[window >> (kMaxCodeLength - kLookupBits)];
        return found.length != 0 ? found : longCode(window);
    }

    /// Must be called before `group`.
    void buildGroups();

    /// `window` is the next kLookupBits bits.
    Group group(unsigned window) const { return groups_[window]; }

private:
    HuffmanCode longCode(unsigned window) const;

    CanonicalCodes codes_;
    std::array<HuffmanCode, 1 << kLookupBits> shortCodes_{};
    std::array<Group, 1 << kLookupBits> groups_{};
};

} // namespace cv::warpcv::detail

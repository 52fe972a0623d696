// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "training/jpeg/scan.hpp"

#include <array>

namespace cv::warpcv::detail {

/// A Huffman table, prepared for fast code lookup.
class HuffmanTable {
public:
    static constexpr int kMaxCodeLength = 16;
    static constexpr int kLookupBits = 11;

    enum class Class { Dc, Ac };

    struct Code {
        uint8_t length, symbol;

        /// The zero run length: the number of zero coefficients before this one.
        int run() const { return symbol >> 4; }
        /// The number of extra bits after the code.
        int size() const { return symbol & 15; }
        bool endsBlock() const { return size() == 0 && run() != 15; }
        bool isValid() const { return length <= kMaxCodeLength; }
    };

    /// Consecutive AC symbols of a sequential scan whose codes all lie within one lookup window.
    struct Group {
        static constexpr int kEndOfBlock = 2 * kCoefficients;

        uint8_t bits; ///< Their total length, including the extra bits.
        /// The number of coefficients skipped, plus kEndOfBlock if the last symbol ends the block.
        /// It is kCoefficients if the first code is too long for the lookup.
        uint8_t advance;
    };

    /// Returns nothing if the table is malformed, or is missing and has no default.
    static std::optional<HuffmanTable> from(const EntropyTable& table, Class tableClass);

    /// `window` is the next kMaxCodeLength bits. As in libjpeg, bits that start no code count as
    /// symbol 0 with a code of 17 bits.
    Code code(unsigned window) const
    {
        const Code found = shortCodes_[window >> (kMaxCodeLength - kLookupBits)];
        return found.length != 0 ? found : longCode(window);
    }

    /// Must be called before `group`.
    void buildGroups();

    /// `window` is the next kLookupBits bits.
    Group group(unsigned window) const { return groups_[window]; }

private:
    bool assignCodes(Bytes definition);
    Code longCode(unsigned window) const;

    std::array<Code, 1 << kLookupBits> shortCodes_{};
    std::array<Group, 1 << kLookupBits> groups_{};
    std::array<uint8_t, 256> symbols_{};
    /// For each code length, `limits_` holds the first window beyond its codes, and `offsets_` what
    /// to add to a code to index `symbols_`.
    std::array<unsigned, kMaxCodeLength + 1> limits_{};
    std::array<int, kMaxCodeLength + 1> offsets_{};
};

} // namespace cv::warpcv::detail

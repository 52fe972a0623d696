// SPDX-License-Identifier: Apache-2.0
#pragma once

#include <cstdint>
#include <cstring>

namespace cv::warpcv::detail {

/// Reads bits, the most significant first. It checks no bounds, and loads up to 16 bytes beyond its
/// position.
class BitReader {
public:
    explicit BitReader(const uint8_t* data) : begin_(data), next_(data) { skip(0); }

    /// Returns the next 1 to 24 bits without consuming them.
    unsigned peek(int bits) const { return static_cast<unsigned>(buffer_ >> (64 - bits)); }

    /// Skips up to 32 bits. The refill comes first, so that it overlaps the table lookup that gives
    /// `bits`.
    void skip(int bits)
    {
        uint64_t word = 0;
        std::memcpy(&word, next_, sizeof word);
        buffer_ |= __builtin_bswap64(word) >> buffered_;
        next_ += (63 - buffered_) / 8;
        buffered_ = (buffered_ | 56) - bits;
        buffer_ <<= bits;
    }

    /// Skips up to 64 bits.
    void skipMany(int bits)
    {
        if (bits > 32) {
            skip(32);
            bits -= 32;
        }
        skip(bits);
    }

    /// Reads up to 24 bits.
    unsigned read(int bits)
    {
        const unsigned value = peek(24) >> (24 - bits);
        skip(bits);
        return value;
    }

    /// The number of bits consumed.
    size_t position() const { return static_cast<size_t>(next_ - begin_) * 8 - buffered_; }

private:
    const uint8_t* begin_;
    const uint8_t* next_;
    uint64_t buffer_ = 0;
    unsigned buffered_ = 0;
};

} // namespace cv::warpcv::detail

// SPDX-License-Identifier: Apache-2.0
// What the segments of a JPEG file say about one of its scans.
#pragma once

#include "training/jpeg/huffman_codes.hpp"
#include "training/jpeg/segments.hpp"

#include <vector>

namespace cv::warpcv::detail {

constexpr int kMaxComponents = 4;
constexpr int kTableSlots = 16;

/// The entropy-coding table that was in a slot when a scan began.
struct EntropyTable {
    int slot = 0;
    Bytes definition{}; ///< Part of a DHT or DAC segment. Empty means the standard's default.
};

struct ScanComponent {
    int index; ///< The component's index in the frame.
    int blocksPerMcu;
    EntropyTable dc, ac;
};

struct Scan {
    /// A lossless scan has samples in place of blocks, and codes each like a DC coefficient.
    enum class Kind { Sequential, DcFirst, DcRefinement, AcFirst, AcRefinement, Lossless, Unknown };

    Kind kind = Kind::Unknown;
    bool arithmetic = false;
    int first = 0, last = 0; ///< The band of coefficients, in zigzag order.
    std::vector<ScanComponent> components;
    int64_t mcus = 0;
    int restartInterval = 0;
    Bytes codedData{};

    bool usesDcTables() const { return first == 0 && kind != Kind::DcRefinement; }
    bool usesAcTables() const { return last != 0; }
};

/// A scan checker may read this many bytes after a restart interval, so that it need check its
/// position only once a block. A block has at most 64 symbols of 31 bits.
constexpr size_t kIntervalPadding = 512;

/// The verdict on a scan's coded data, from best to worst.
enum class Integrity {
    Whole,
    Irregular, ///< It has invalid codes or is too long. Decoders differ in how they treat that.
    Truncated
};

/// Bit k is set once a scan has made a block's coefficient k non-zero.
using NonZeroMask = uint64_t;

/// The mask of the coefficients from `first` to `last` inclusive, which are both from 0 to 63.
constexpr NonZeroMask bandMask(int first, int last)
{
    return ~NonZeroMask{0} << first & ~NonZeroMask{0} >> (kCoefficients - 1 - last);
}

} // namespace cv::warpcv::detail

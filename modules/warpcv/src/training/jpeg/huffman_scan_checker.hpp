// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "training/jpeg/huffman_table.hpp"

#include <map>

namespace cv::warpcv::detail {

/// Classifies a restart interval by what is left after the first `used` bytes, which hold all its
/// blocks.
Integrity judgeSurplus(Bytes data, size_t used);

/// Checks a Huffman-coded scan by skipping its codes block by block. It computes no coefficients.
class HuffmanScanChecker {
public:
    explicit HuffmanScanChecker(const Scan& scan);
    HuffmanScanChecker(const HuffmanScanChecker&) = delete;
    HuffmanScanChecker& operator=(const HuffmanScanChecker&) = delete;

    /// `data` is an interval, followed by kIntervalPadding. An AC scan needs the `masks` of its
    /// blocks.
    Integrity checkInterval(Bytes data, int64_t mcus, NonZeroMask* masks) const;

private:
    struct BlockTables {
        const HuffmanTable* dc;
        const HuffmanTable* ac;
    };

    const HuffmanTable* lookUp(const EntropyTable& table, HuffmanTable::Class tableClass);

    const Scan& scan_;
    std::map<std::pair<HuffmanTable::Class, int>, std::optional<HuffmanTable>> tables_;
    std::vector<BlockTables> blocks_; ///< The tables for each block of an MCU.
    bool lacksTable_ = false;
};

} // namespace cv::warpcv::detail

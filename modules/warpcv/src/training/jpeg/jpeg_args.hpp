// SPDX-License-Identifier: Apache-2.0
// The jobs of the JPEG kernels. Each kernel takes a list of them in device memory, so that a batch
// of files of any sizes is one launch.
#pragma once

#include "device/core/image.hpp"
#include "training/jpeg/huffman_codes.hpp"

namespace cv::warpcv::detail {

constexpr int kColorComponents = 3;

/// A baseline scan has two DC tables, and then two AC tables.
constexpr int kBaselineSlots = 2;
constexpr int kBaselineTables = 2 * kBaselineSlots;

/// The kernels read this far beyond the end of a scan's data.
constexpr size_t kScanPadding = 16;

/// Where a block is in its scan. With that, any block can be decoded on its own.
struct alignas(8) BlockEntry {
    uint32_t acBit; ///< The position of its first AC code.
    uint32_t dcSum; ///< The sum of its component's DC differences so far, regardless of restarts.
};

/// The only scan of a baseline file. Each MCU has `lumaBlocks`, and then one of each chroma.
struct IndexJob {
    const uint8_t* data;         ///< Without stuffed bytes and markers, and aligned to 4 bytes.
    const uint8_t* intervalEnds; ///< A uint32_t for each restart interval, in bits.
    const uint8_t* tables;       ///< kBaselineTables of CanonicalCodes.
    uint8_t* entries; ///< Receives a BlockEntry for each block, in the order of the data.
    uint32_t bits;
    int intervals, mcus, mcusPerInterval;
    int lumaBlocks, blocksPerMcu;
    uint32_t dcSlots, acSlots; ///< Bit i selects the table for an MCU's block i.
    int tablePeriod;           ///< The number of blocks after which the choice of tables repeats.
};

/// One component of an indexed scan, whose samples are to be written to a plane.
struct PlaneJob {
    static constexpr int kBlocksPerTile = 128;

    int firstTile;
    int blocksAcross, blocks;
    int mcuWidth, mcuHeight; ///< In this component's blocks.
    int firstInMcu, blocksPerMcu, mcusPerInterval;
    const uint8_t* data;
    const uint8_t* entries;
    const uint8_t* acTable;
    const uint8_t* steps; ///< The quantisation table, as bytes in zigzag order.
    device::Plane plane;  ///< It is aligned to 8 bytes, and holds whole blocks.
};

/// A decoded picture, which is to be written upright to the caller's image.
struct PictureJob {
    static constexpr int kTileSide = 64;

    /// An interleaved source already has its channels in the order of the image.
    enum class Source { YCbCr, Gray, Interleaved };

    int firstTile;
    Source source;
    int cols, rows;       ///< As stored.
    int chromaX, chromaY; ///< How many pixels share a chroma sample in each direction.
    int channels;         ///< The image's.
    bool rgb;
    bool transposes, flipsAcross, flipsDown; ///< The transposition comes first.
    device::Plane planes[kColorComponents];
    device::Image image;
};

/// Jobs in device memory. Each starts with its `firstTile`, and owns the tiles up to the next
/// one's.
struct TiledJobs {
    const uint8_t* jobs;
    int count, tiles;
};

} // namespace cv::warpcv::detail

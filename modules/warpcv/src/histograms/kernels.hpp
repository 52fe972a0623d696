// SPDX-License-Identifier: Apache-2.0
// The histogram kernels' entry points. Each makes one launch, unless it says otherwise.
#pragma once

#include "device/reduce_args.hpp"

namespace cv::warpcv::detail {

constexpr int kByteLevels = 256;

/// Bins of one width.
struct BinWidth {
    uint32_t width;
    uint32_t inverse; ///< As a fraction of 2^32, rounded down.
};

/// The first bins may be wider than the others, by one.
struct EvenBins {
    int lowest, highest; ///< Of the values that are counted.
    uint32_t wideBins;
    BinWidth wide, narrow;
};

/// What every bin holds if the levels turn out to fall.
constexpr int kInvalidCount = -1;

/// The histogram of one channel.
struct Bins {
    uint8_t* counts;
    int size;
    const uint8_t* levels; ///< Floats for an image of floats, or else ints. Null: they are even.
    EvenBins even;
};

struct Histograms {
    Bins ofChannel[device::kMaxChannels];
};

struct CountingJob {
    device::ReduceInput input;
    int channels;

    // For 8U. Both are 0 between launches.
    unsigned* finishedBlocks;
    uint8_t* totals; ///< 64 bits for each level of each channel.
};

cudaError_t launchByteHistograms(const CountingJob& job, const Histograms& histograms,
                                 cudaStream_t stream);

/// Of one channel of 8U: kByteLevels counts of 64 bits.
cudaError_t launchLevelCounts(const CountingJob& job, uint8_t* counts, cudaStream_t stream);

/// Of one channel of 8U: the byte that cv::equalizeHist makes of each level.
cudaError_t launchEqualizingTable(const CountingJob& job, uint8_t* table, cudaStream_t stream);

/// Of any other depth that floats can hold. Makes two launches.
cudaError_t launchWideHistograms(const CountingJob& job, const Histograms& histograms,
                                 cudaStream_t stream);

/// The first gaps take what does not divide evenly.
cudaError_t launchEvenLevels(int lowest, uint32_t range, int count, uint8_t* out,
                             cudaStream_t stream);

struct ClaheJob {
    device::Image src;
    device::Plane dst;
    int depth;
    int tilesAcross, tilesDown;
    int tileCols, tileRows; ///< Tiles may reach beyond the image, which is then reflected.
    int shift, levels;
    uint32_t clipLimit;
    uint8_t* tables; ///< For each tile, an element for each level, or its sorted list.
    uint8_t* counts; ///< For 16U: room for a 32-bit count of each level, or for each list's length.

    /// A table of 16-bit levels is far larger than a small tile. Such a tile has a sorted list
    /// instead, of its values up to the clip limit, in which a search gives the cumulative count.
    __host__ __device__ bool hasSortedLists() const
    {
        return depth != DEPTH_8U && tileCols * tileRows <= levels / 4;
    }
};

cudaError_t launchClaheTables(const ClaheJob& job, cudaStream_t stream);
cudaError_t launchClaheBlend(const ClaheJob& job, cudaStream_t stream);

} // namespace cv::warpcv::detail

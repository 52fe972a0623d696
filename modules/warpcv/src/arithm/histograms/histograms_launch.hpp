// SPDX-License-Identifier: Apache-2.0
// The histogram kernels' entry points. Each makes one launch, unless it says otherwise.
#pragma once

#include "device/skeletons/reduce_args.hpp"

namespace cv::warpcv::detail {

constexpr int kByteLevels = 256;

/// A bin's width, with its reciprocal for fast division.
struct BinWidth {
    uint32_t width;
    uint32_t inverse; ///< As a fraction of 2^32, rounded down.
};

/// The first bins may be wider than the others, by one.
struct EvenBins {
    int lowest, highest; ///< The inclusive range of the values that are counted.
    uint32_t wideBins;
    BinWidth wide, narrow;
};

/// Every bin is set to this if a kernel finds that the levels decrease.
constexpr int kInvalidCount = -1;

/// The histogram of one channel.
struct Bins {
    uint8_t* counts;
    int size;
    /// The bin edges: floats for a floating-point image, otherwise ints. If null, `even` applies.
    const uint8_t* levels;
    EvenBins even;
};

struct Histograms {
    Bins ofChannel[device::kMaxChannels];
};

struct CountingJob {
    device::ReduceInput input;
    int channels;

    // The workspace of the 8U kernel. Both parts hold zeros between launches.
    unsigned* finishedBlocks;
    uint8_t* totals; ///< 64 bits for each level of each channel.
};

cudaError_t launchByteHistograms(const CountingJob& job, const Histograms& histograms,
                                 cudaStream_t stream);

/// Writes kByteLevels 64-bit counts for a CV_8UC1 image.
cudaError_t launchLevelCounts(const CountingJob& job, uint8_t* counts, cudaStream_t stream);

/// Writes cv::equalizeHist's look-up table for a CV_8UC1 image.
cudaError_t launchEqualizingTable(const CountingJob& job, uint8_t* table, cudaStream_t stream);

/// For depths other than 8U whose values a float holds exactly. Makes two launches.
cudaError_t launchWideHistograms(const CountingJob& job, const Histograms& histograms,
                                 cudaStream_t stream);

/// Writes `count` evenly spaced levels. The remainder of `range` widens the first gaps by one each.
cudaError_t launchEvenLevels(int lowest, uint32_t range, int count, uint8_t* out,
                             cudaStream_t stream);

struct ClaheJob {
    device::Image src;
    device::Plane dst;
    int depth;
    int tilesAcross, tilesDown;
    int tileCols, tileRows; ///< Tiles may extend beyond the image, which is then reflected.
    int shift, levels;
    uint32_t clipLimit;
    uint8_t* tables; ///< Each tile's look-up table, or its sorted list.
    uint8_t* counts; ///< For 16U: each tile's 32-bit histogram, or its sorted list's length.

    /// A table of 16-bit levels is far larger than a small tile. Such a tile instead has a sorted
    /// list of its values, each repeated at most clipLimit times. A binary search in it gives the
    /// cumulative count.
    __host__ __device__ bool hasSortedLists() const
    {
        return depth != DEPTH_8U && tileCols * tileRows <= levels / 4;
    }
};

cudaError_t launchClaheTables(const ClaheJob& job, cudaStream_t stream);
cudaError_t launchClaheBlend(const ClaheJob& job, cudaStream_t stream);

} // namespace cv::warpcv::detail

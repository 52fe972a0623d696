// SPDX-License-Identifier: Apache-2.0
// The kernels for medians of a centred square, with a replicated border.
#pragma once

#include "device/skeletons/stencil_args.hpp"

namespace cv::warpcv::detail {

/// The side must be 3 or 5, and the depth must not be 64F.
cudaError_t launchNetworkMedian(const device::Neighbourhood& around, cudaStream_t stream);

/// Each block sorts the source of its own tile, which has at most 64x64 pixels.
cudaError_t launchTiledMedian(const device::Neighbourhood& around, cudaStream_t stream);

/// For larger windows, the image is cut into square pieces, and each channel of a piece's source is
/// sorted in scratch memory. The result is a list of its positions. A launch handles several lists.
struct MedianLists {
    static constexpr int kLargestTile = 64;

    /// The entries that one warp sorts, and the values of a digit.
    static constexpr int kUnit = 1024;
    static constexpr int kDigits = 256;

    device::Neighbourhood around;
    int pieceSide; ///< A multiple of kLargestTile, and at most 2^15.
    int piecesAcross;
    size_t first; ///< The index of the first list. The channels of a piece are consecutive.
    int count;
    unsigned units; ///< The capacity of a list.

    // Each has the same share for every list.
    uint8_t* entries;
    uint8_t* spareEntries;
    uint8_t* digits;  ///< A byte for each entry.
    uint8_t* offsets; ///< kDigits words for each unit, and as many again for the whole list.
};

/// Sorts into `entries`, in three launches for each byte of an element.
cudaError_t launchMedianSort(const MedianLists& lists, cudaStream_t stream);

cudaError_t launchListedMedian(const MedianLists& lists, cudaStream_t stream);

} // namespace cv::warpcv::detail

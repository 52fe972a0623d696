// SPDX-License-Identifier: Apache-2.0
// The list of MedianLists that the grid's z index selects.
#pragma once

#include "device/access/staged_window.cuh"
#include "filters/median/median_launch.hpp"

namespace cv::warpcv::detail {

/// An entry is a position in `source`, with x in its low half and y in its high half.
struct MedianPiece {
    int channel = 0;
    device::Window results{}, source{};

    __device__ explicit MedianPiece(const MedianLists& lists)
    {
        const device::Neighbourhood& around = lists.around;
        const size_t list = lists.first + blockIdx.z;
        const auto piece = static_cast<int>(list / around.channels);
        const int side = lists.pieceSide;
        channel = static_cast<int>(list % around.channels);
        results = {piece % lists.piecesAcross * side, piece / lists.piecesAcross * side, side,
                   side};
        source = device::Window{results.left - around.anchorX, results.top - around.anchorY,
                                side + around.cols - 1, side + around.rows - 1}
                     .clippedTo(around.src);
    }

    __device__ unsigned length() const { return static_cast<unsigned>(source.cols) * source.rows; }

    /// The index of this list's first entry.
    __device__ static size_t start(const MedianLists& lists)
    {
        return size_t{blockIdx.z} * lists.units * MedianLists::kUnit;
    }

    __device__ int xOf(uint32_t entry) const
    {
        return source.left + static_cast<int>(entry & 0xFFFF);
    }
    __device__ int yOf(uint32_t entry) const { return source.top + static_cast<int>(entry >> 16); }

    template <class Bits>
    __device__ Bits pixelAt(const device::Neighbourhood& around, uint32_t entry) const
    {
        return device::loadAt<Bits>(around.src.row(yOf(entry)),
                                    xOf(entry) * around.channels + channel);
    }
};

} // namespace cv::warpcv::detail

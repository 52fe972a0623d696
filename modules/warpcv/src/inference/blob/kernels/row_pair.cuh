// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "device/core/rounding.cuh"
#include "device/sampling/taps.cuh"

namespace cv::warpcv::device {

/// Puts the even source row first, which is allowed because blending is symmetric. A source row
/// then keeps its place in a RowPair, and need not be moved when the pair advances.
__device__ __forceinline__ Taps evenRowFirst(const Taps& row)
{
    const bool swaps = row.first % 2 != 0 && row.first != row.second;
    return swaps ? Taps{row.second, row.first, row.secondWeight, row.firstWeight} : row;
}

/// The horizontal pass's results for the two source rows under a thread's run. A staged row is
/// reused for as long as the following output rows need it.
template <class Reader, class Rows, int Channels, int RunLength>
class RowPair {
public:
    __device__ explicit RowPair(const Rows& rows) : rows_(rows) {}

    __device__ void setColumn(int i, const Reader& reader) { readers_[i] = reader; }

    __device__ void moveTo(const Taps& row)
    {
        if constexpr (Rows::kShared) {
            if (row.first != firstIndex_)
                first_ = blendAcross(fetch(row.first));
            if (row.second != secondIndex_)
                second_ = blendAcross(fetch(row.second));
            firstIndex_ = row.first;
            secondIndex_ = row.second;
        } else if (Reader::kCostlyRows && row.first == row.second) {
            first_ = second_ = blendAcross(fetch(row.first));
        } else {
            // All the loads are issued before the first is used.
            const Fetched upper = fetch(row.first);
            const Fetched lower = fetch(row.second);
            first_ = blendAcross(upper);
            second_ = blendAcross(lower);
        }
    }

    __device__ Pixel<Channels> blendDown(int i, const Taps& row) const
    {
        return readers_[i].blendDown(first_.pixels[i], second_.pixels[i], row);
    }

private:
    struct Fetched {
        typename Reader::Fetched columns[RunLength];
    };

    struct Blended {
        Pixel<Channels> pixels[RunLength];
    };

    __device__ Fetched fetch(int y) const
    {
        Fetched fetched;
#pragma unroll
        for (int i = 0; i < RunLength; ++i)
            fetched.columns[i] = readers_[i].fetch(rows_, y);
        return fetched;
    }

    __device__ Blended blendAcross(const Fetched& fetched) const
    {
        Blended blended;
#pragma unroll
        for (int i = 0; i < RunLength; ++i)
            blended.pixels[i] = readers_[i].blendAcross(fetched.columns[i]);
        return blended;
    }

    const Rows& rows_;
    Reader readers_[RunLength];
    Blended first_{};
    Blended second_{};
    int firstIndex_ = -1;
    int secondIndex_ = -1;
};

} // namespace cv::warpcv::device

// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "device/access/shared_table.cuh"
#include "device/core/array.cuh"

namespace cv::warpcv::device {

/// The functor of a look-up table. Each channel has its own table in shared memory, so bank
/// conflicts on byte entries are at most two-way.
template <class Entry, int Channels>
struct LookUp {
    static constexpr int kLoadedTables = Channels;
    const uint8_t* table;

    __device__ Entry tableEntry(int i) const
    {
        const int index = i % kMapTableEntries * Channels + i / kMapTableEntries;
        return load<Entry>(table + index * sizeof(Entry));
    }

    __device__ void operator()(const Array<uint8_t, Channels>& in,
                               Array<Entry, Channels>& out) const
    {
#pragma unroll
        for (int c = 0; c < Channels; ++c)
            out[c] = lookUp<Entry>(in[c], c);
    }
};

} // namespace cv::warpcv::device

// SPDX-License-Identifier: Apache-2.0
#include "arithm/kernels.hpp"
#include "runtime/launch_map.cuh"
#include "runtime/visit_sizes.hpp"

namespace cv::warpcv::detail {
namespace {

using device::Array;
using device::kMapTableEntries;

/// Each channel has a table of its own in shared memory: bytes then share a bank at most in pairs.
template <class Entry, int Channels>
struct LookUp {
    static constexpr int kLoadedTables = Channels;
    const uint8_t* table;

    __device__ Entry tableEntry(int i) const
    {
        const int index = i % kMapTableEntries * Channels + i / kMapTableEntries;
        return device::load<Entry>(table + index * sizeof(Entry));
    }

    __device__ void operator()(const Array<uint8_t, Channels>& in,
                               Array<Entry, Channels>& out) const
    {
#pragma unroll
        for (int c = 0; c < Channels; ++c)
            out[c] = device::lookUp<Entry>(in[c], c);
    }
};

} // namespace

cudaError_t launchLookUp(const PixelLaunch& launch, const uint8_t* table)
{
    const device::Plane planes[] = {launch.src, launch.dst};
    return visitPixelLayout(launch.depth, launch.channels, [&](auto entry, auto channels) {
        return launchMap(LookUp<decltype(entry), channels()>{table}, planes, launch.src.cols,
                         launch.src.rows, launch.stream);
    });
}

} // namespace cv::warpcv::detail

// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "device/element_run.cuh"

namespace cv::warpcv::device {

/// Sixteen bytes of a row, and which of their elements count.
template <class T>
struct ShortRun {
    static constexpr int kLength = 16 / sizeof(T);

    InputRun<T, kLength> input;
    Selection<kLength> selected = 0;
    int x = 0;

    /// Calls `visit` with the index and value of each element that counts.
    template <class Visitor>
    __device__ __forceinline__ void forEach(Visitor visit) const
    {
        const auto words = input.template as<FourBytes>();
        forEachSelected<kLength>(selected, [&](int i) { visit(i, numberAt<int, T>(words, i)); });
    }
};

constexpr int kShortRunsInFlight = 4;

/// Calls `visit` with the runs that `start` gives for the indexes from `first` to before `end`,
/// with several on their way from memory at a time.
template <class Start, class Visitor>
__device__ __forceinline__ void forEachShortRun(unsigned first, unsigned end, unsigned stride,
                                                Start start, Visitor visit)
{
#pragma unroll 1
    for (; first < end; first += kShortRunsInFlight * stride) {
        decltype(start(first)) runs[kShortRunsInFlight];
#pragma unroll
        for (int i = 0; i < kShortRunsInFlight; ++i) {
            if (first + i * stride < end)
                runs[i] = start(first + i * stride);
        }
#pragma unroll
        for (const auto& run : runs) {
            if (run.selected != 0)
                visit(run);
        }
    }
}

} // namespace cv::warpcv::device

// SPDX-License-Identifier: Apache-2.0
// How the histogram kernels read integer images: in 16-byte runs, several at a time.
#pragma once

#include "device/access/element_run.cuh"

namespace cv::warpcv::device {

/// Sixteen bytes of a row, and a mask of the elements to count.
template <class T>
struct ShortRun {
    static constexpr int kLength = 16 / sizeof(T);

    InputRun<T, kLength> input;
    Selection<kLength> selected = 0;
    int x = 0;

    /// Calls `visit` with the index and value of each selected element.
    template <class Visitor>
    __device__ __forceinline__ void forEach(Visitor visit) const
    {
        const auto words = input.template as<FourBytes>();
        forEachSelected<kLength>(selected, [&](int i) { visit(i, numberAt<int, T>(words, i)); });
    }
};

constexpr int kShortRunsInFlight = 4;

/// Calls `visit(start(i))` for every `stride`th i in [first, end), with several loads in flight.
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

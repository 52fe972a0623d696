// SPDX-License-Identifier: Apache-2.0
// The skeleton of a fused kernel, whose source runtime/fusion/source.cpp writes.
//
// A thread takes a run of pixels through a chain of stages. Between stages a run is in registers,
// as the very bytes that the separate calls would have stored. A stage is a struct for which there
// is a function runStage(stage, place, inputs..., outputs...). It may be given any bytes for the
// part of a run that is past the end of the row.
#pragma once

#include "device/access/unaligned_store.cuh"
#include "device/core/dependent_launch.cuh"
#include "device/core/threads.cuh"
#include "device/fusion/chain_args.hpp"

namespace cv::warpcv::device {

/// Stands in for an operand that a stage does not have.
struct Absent {};

template <class Operand>
inline constexpr bool kIsAbsent = std::is_same_v<Operand, Absent>;

/// Where a thread's run is. Its length is a multiple of 4 pixels, so that it fills whole words.
template <int Length>
struct RunPlace {
    const ChainFrame& frame;
    int x, y;

    __device__ bool isVectorised() const { return frame.aligned && x + Length <= frame.cols; }

    /// The bytes that this many pixels take in a plane whose runs have the type Run.
    template <class Run>
    __device__ static int bytesOf(int pixels)
    {
        return pixels * static_cast<int>(sizeof(Run) / Length);
    }
};

template <int Length, class... Runs>
__device__ __forceinline__ void loadRuns(const RunPlace<Length>& at, const Plane* planes,
                                         Runs&... runs)
{
    if (at.isVectorised())
        ((runs = loadAligned<Runs>(planes++->row(at.y) + at.template bytesOf<Runs>(at.x))), ...);
    else
        ((runs = loadBytes<sizeof(Runs)>(planes++->row(at.y), at.template bytesOf<Runs>(at.x),
                                         at.template bytesOf<Runs>(at.frame.cols))
                     .words()),
         ...);
}

template <int Length, class... Runs>
__device__ __forceinline__ void storeRuns(const RunPlace<Length>& at, const Plane* planes,
                                          const Runs&... runs)
{
    if (at.isVectorised())
        (storeAligned(planes++->row(at.y) + at.template bytesOf<Runs>(at.x), runs), ...);
    else
        (storeBytesWithinRow<sizeof(Runs)>(planes++->row(at.y), at.template bytesOf<Runs>(at.x),
                                           at.template bytesOf<Runs>(at.frame.cols), runs),
         ...);
}

template <int Length, class Chain>
__device__ __forceinline__ void runChain(const Chain& chain)
{
    const int x = (static_cast<int>(blockIdx.x) * blockWidth() + threadX()) * Length;
    const int y = static_cast<int>(tileY()) * blockHeight() + threadY();
    waitForPreviousKernel();
    if (x < chain.frame.cols && y < chain.frame.rows)
        chain(RunPlace<Length>{chain.frame, x, y});
}

} // namespace cv::warpcv::device

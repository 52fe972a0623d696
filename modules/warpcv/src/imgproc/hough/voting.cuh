// SPDX-License-Identifier: Apache-2.0
// What the voting kernels share.
#pragma once

#include "device/collective/list.cuh"
#include "device/core/dependent_launch.cuh"
#include "imgproc/hough/hough_launch.hpp"
#include "runtime/device_facts.hpp"
#include "runtime/launch.cuh"

namespace cv::warpcv::detail {

constexpr int kVoteThreads = 256;

/// A grid of about one wave at most, for a list whose length only the device knows.
inline LaunchShape shapeForList(const device::List& list, int threads = kVoteThreads)
{
    return {dim3(std::min(divideUp(list.capacity, threads),
                          divideUp(deviceFacts().residentThreads(), threads))),
            dim3(threads), 0};
}

/// A grid-stride loop that calls `visit` with each of this thread's items.
template <class Item, class Visit>
__device__ __forceinline__ void forEachItem(const device::List& list, Visit visit)
{
    const unsigned length = device::lengthOf(list);
    for (unsigned i = blockIdx.x * blockDim.x + threadIdx.x; i < length;
         i += gridDim.x * blockDim.x)
        visit(device::loadAt<Item>(list.items(), i));
}

/// A histogram in shared memory, for a one-dimensional block.
class SharedBins {
public:
    /// Zeroes the bins, and ends with a barrier.
    __device__ explicit SharedBins(int count) : count_(count)
    {
        for (int i = device::threadX(); i < count; i += device::blockWidth())
            bins()[i] = 0;
        __syncthreads();
    }

    __device__ void vote(int bin) const
    {
        if (device::within(bin, count_))
            voteWithin(bin);
    }

    __device__ static void voteWithin(int bin) { atomicAdd(bins() + bin, 1U); }

    /// Returns 0 for a bin that is out of range.
    __device__ unsigned operator[](int bin) const
    {
        return device::within(bin, count_) ? bins()[bin] : 0;
    }

    /// After a barrier, adds the bins to one row of `votes`. Bin 0 goes to column `first`.
    __device__ void addTo(const device::Image& votes, int row, int first = 0) const
    {
        __syncthreads();
        for (int i = device::threadX(); i < count_; i += device::blockWidth()) {
            if (bins()[i] != 0 && device::within(first + i, votes.cols))
                device::addVotes(votes.row(row), first + i, bins()[i]);
        }
    }

private:
    __device__ static unsigned* bins() { return device::sharedArray<unsigned>(); }

    int count_;
};

/// Adds a vote, or returns false if the cell is outside the accumulator.
__device__ __forceinline__ bool voteAt(const device::Image& votes, int x, int y)
{
    const bool inside = device::within(x, votes.cols) && device::within(y, votes.rows);
    if (inside)
        device::addVotes(votes.row(y), x);
    return inside;
}

} // namespace cv::warpcv::detail

// SPDX-License-Identifier: Apache-2.0
// What the voting kernels share.
#pragma once

#include "device/dependent_launch.cuh"
#include "device/list.cuh"
#include "hough/kernels.hpp"
#include "runtime/launch.cuh"

namespace cv::warpcv::detail {

constexpr int kVoteThreads = 256;

/// For a list whose length only the device knows.
inline LaunchShape shapeForList(const device::List& list, int threads = kVoteThreads)
{
    return {dim3(std::min(divideUp(list.capacity, threads), divideUp(residentThreads(), threads))),
            dim3(threads), 0};
}

/// Calls `visit` with each item that falls to this thread in such a launch.
template <class Item, class Visit>
__device__ __forceinline__ void forEachItem(const device::List& list, Visit visit)
{
    const unsigned length = device::lengthOf(list);
    for (unsigned i = blockIdx.x * blockDim.x + threadIdx.x; i < length;
         i += gridDim.x * blockDim.x)
        visit(device::loadAt<Item>(list.items(), i));
}

/// Counts in shared memory, for a block of one row.
class SharedBins {
public:
    /// Ends with a barrier.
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

    /// 0 outside them.
    __device__ unsigned operator[](int bin) const
    {
        return device::within(bin, count_) ? bins()[bin] : 0;
    }

    /// Starts with a barrier. Bin 0 goes to cell `first` of that row.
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

/// False if the cell is outside.
__device__ __forceinline__ bool voteAt(const device::Image& votes, int x, int y)
{
    const bool inside = device::within(x, votes.cols) && device::within(y, votes.rows);
    if (inside)
        device::addVotes(votes.row(y), x);
    return inside;
}

} // namespace cv::warpcv::detail

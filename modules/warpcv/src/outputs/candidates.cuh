// SPDX-License-Identifier: Apache-2.0
// Hands a block an image's candidates in batches, best first, with one for each thread.
//
// A candidate's key is its score's bits above its anchor's complement. Keys are unique, so every
// batch is a range of them, and the order in which threads happen to collect it does not matter.
#pragma once

#include "device/memory.cuh"
#include "device/threads.cuh"
#include "device/warp_size.hpp"
#include "outputs/kernels.hpp"

namespace cv::warpcv::device {

constexpr int kBatchThreads = 1024;

struct CandidateMemory {
    uint64_t keys[2][kBatchThreads];
    int count;
    uint32_t bestScore;
};

/// Every member function is for the whole block.
class Candidates {
public:
    __device__ Candidates(const detail::DecodeJob& job, CandidateMemory& memory)
        : job_(job), memory_(memory), allowed_(job.maxCandidates)
    {
    }

    /// The size of the next batch, 0 after the last.
    __device__ int next()
    {
        if (allowed_ == 0)
            return 0;
        uint64_t lowest = kLowestKey;
        int count = collect(lowest);
        const bool isLast = count <= kBatchThreads;
        if (!isLast) {
            uint64_t tooLow = lowest;
            uint64_t tooHigh = min(end_, (uint64_t{memory_.bestScore} + 1) << 32);
            while (count > kBatchThreads || count < min(allowed_, kBatchThreads / 4)) {
                lowest = tooLow + (tooHigh - tooLow) / 2;
                count = collect(lowest);
                (count > kBatchThreads ? tooLow : tooHigh) = lowest;
            }
        }
        sort(count);
        end_ = lowest;
        count = min(count, allowed_);
        allowed_ = isLast ? 0 : allowed_ - count;
        return count;
    }

    // Of this thread's candidate, if the batch has one for it.
    __device__ unsigned anchor() const { return ~static_cast<uint32_t>(key_); }
    __device__ float score() const { return __uint_as_float(static_cast<uint32_t>(key_ >> 32)); }

private:
    static constexpr uint64_t kLowestKey = uint64_t{1} << 32;
    static constexpr int kLoadsInFlight = 9; ///< Enough for the 8,400 anchors of 640x640.

    /// Counts the remaining keys from `lowest` on, and keeps as many as there is room for.
    __device__ int collect(uint64_t lowest) const
    {
        __syncthreads();
        if (threadX() == 0) {
            memory_.count = 0;
            memory_.bestScore = 0;
        }
        __syncthreads();
        const auto anchors = static_cast<unsigned>(job_.head.anchors);
        uint32_t best = 0;
#pragma unroll 1
        for (unsigned first = threadIdx.x; first < anchors;
             first += kLoadsInFlight * kBatchThreads) {
            uint32_t scores[kLoadsInFlight];
#pragma unroll
            for (int i = 0; i < kLoadsInFlight; ++i) {
                const unsigned anchor = first + i * kBatchThreads;
                scores[i] = anchor < anchors ? load<uint32_t>(job_.scoreOf(blockIdx.x, anchor)) : 0;
            }
#pragma unroll
            for (int i = 0; i < kLoadsInFlight; ++i) {
                const uint64_t key = uint64_t{scores[i]} << 32 | ~(first + i * kBatchThreads);
                if (key < lowest || key >= end_)
                    continue;
                best = max(best, scores[i]);
                const int slot = atomicAdd(&memory_.count, 1);
                if (slot < kBatchThreads)
                    memory_.keys[0][slot] = key;
            }
        }
        if (best != 0)
            atomicMax(&memory_.bestScore, best);
        __syncthreads();
        return memory_.count;
    }

    /// Bitonic. Partners in one warp shuffle; the others meet in two buffers, used by turns.
    __device__ void sort(int count)
    {
        const int thread = threadX();
        key_ = thread < count ? memory_.keys[0][thread] : 0;
        const int involved = max(count > 1 ? 2 << (31 - __clz(count - 1)) : 1, int{kWarpLanes});
        const auto keepOne = [&](uint64_t other, int run, int distance) {
            const bool keepsLarger = ((thread & run) == 0) == ((thread & distance) == 0);
            key_ = (other > key_) == keepsLarger ? other : key_;
        };
        int buffer = 1;
#pragma unroll 1
        for (int run = 2; run <= involved; run *= 2) {
            int distance = run / 2;
#pragma unroll 1
            for (; distance >= kWarpLanes; distance /= 2, buffer ^= 1) {
                memory_.keys[buffer][thread] = key_;
                __syncthreads();
                keepOne(memory_.keys[buffer][thread ^ distance], run, distance);
            }
#pragma unroll 1
            for (; distance > 0 && thread < involved; distance /= 2)
                keepOne(__shfl_xor_sync(kEveryLane, key_, distance), run, distance);
        }
    }

    const detail::DecodeJob& job_;
    CandidateMemory& memory_;
    int allowed_;
    uint64_t end_ = UINT64_MAX; ///< Keys from here on have been handed out.
    uint64_t key_ = 0;
};

} // namespace cv::warpcv::device

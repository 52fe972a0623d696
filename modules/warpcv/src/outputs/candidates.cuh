// SPDX-License-Identifier: Apache-2.0
// Hands a block an image's candidates in batches, best first, with one for each thread.
//
// A candidate's key is its score's bits above its anchor's complement. Keys are unique, so every
// batch is a range of them, and the order in which threads happen to collect it does not matter.
#pragma once

#include "device/block_sums.cuh"
#include "device/memory.cuh"
#include "device/registers.cuh"
#include "outputs/kernels.hpp"

namespace cv::warpcv::device {

constexpr int kBatchBits = 10;
constexpr int kBatchThreads = 1 << kBatchBits;

struct CandidateMemory {
    union {
        uint64_t keys[2][kBatchThreads];
        int bins[kBatchThreads];
    };
    int sumsOfWarps[kWarpLanes];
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

    /// The size of the next batch, 0 after the last, or DETECTIONS_INVALID.
    __device__ int next()
    {
        if (allowed_ == 0)
            return 0;
        uint64_t lowest = kLowestKey;
        int count = collect(lowest);
        if (memory_.bestScore == detail::kImpossibleScore)
            return DETECTIONS_INVALID;
        const bool isLast = count <= kBatchThreads;
        if (!isLast) {
            lowest = cutOff();
            count = collect(lowest);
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

    using Keys = uint64_t[kLoadsInFlight];

    /// Calls `visit(keys)` in every thread, until all the anchors have been seen. That of an anchor
    /// which is no candidate is below kLowestKey.
    template <class Visit>
    __device__ __forceinline__ void visitKeys(Visit visit) const
    {
        const auto anchors = static_cast<unsigned>(job_.head.anchors);
#pragma unroll 1
        for (unsigned first = 0; first < anchors; first += kLoadsInFlight * kBatchThreads) {
            const unsigned own = first + threadIdx.x;
            const int left = static_cast<int>(anchors - own);
            const uint8_t* scores = pinned(job_.scoreOf(blockIdx.x, own));
            Keys keys;
#pragma unroll
            for (int i = 0; i < kLoadsInFlight; ++i) {
                const int ahead = i * kBatchThreads;
                const uint32_t score = ahead < left ? loadAt<uint32_t>(scores, ahead) : 0;
                keys[i] = uint64_t{score} << 32 | (~own - ahead);
            }
            visit(keys);
        }
    }

    /// Counts the remaining keys from `lowest` on, and keeps them if there is room for all.
    __device__ int collect(uint64_t lowest) const
    {
        __syncthreads();
        if (threadX() == 0) {
            memory_.count = 0;
            memory_.bestScore = 0;
        }
        __syncthreads();
        visitKeys([&](const Keys& keys) {
            uint32_t wanted = 0;
            uint32_t best = 0;
#pragma unroll
            for (int i = 0; i < kLoadsInFlight; ++i) {
                if (keys[i] >= lowest && keys[i] < end_) {
                    wanted |= 1U << i;
                    best = max(best, static_cast<uint32_t>(keys[i] >> 32));
                }
            }
            wanted = pinned(wanted);
            const int own = __popc(wanted);
            // One atomic makes room for the whole warp's.
            constexpr int kLastLane = kWarpLanes - 1;
            const int earlier = sumOfEarlierLanes(own);
            const int start =
                threadX() % kWarpLanes == kLastLane ? atomicAdd(&memory_.count, earlier + own) : 0;
            int slot = __shfl_sync(kEveryLane, start, kLastLane) + earlier;
            if (own != 0 && slot + own <= kBatchThreads) {
#pragma unroll
                for (int i = 0; i < kLoadsInFlight; ++i) {
                    if ((wanted >> i & 1U) != 0)
                        memory_.keys[0][slot++] = keys[i];
                }
            }
            if (best != 0)
                atomicMax(&memory_.bestScore, best);
        });
        __syncthreads();
        return memory_.count;
    }

    /// The lowest key of a batch, when too many remain for one. A histogram finds it, or else the
    /// bin in which to look more closely.
    __device__ uint64_t cutOff() const
    {
        // The best few hundred often fill the slots, and a smaller batch has faster rounds.
        const int most = end_ == UINT64_MAX ? kBatchThreads / 2 : kBatchThreads;
        uint64_t high = min(end_, (uint64_t{memory_.bestScore} + 1) << 32);
        uint64_t width = high - (uint64_t{__float_as_uint(fabsf(job_.scoreThreshold))} << 32);
        for (int taken = 0; taken < min(allowed_, kBatchThreads / 4);) {
            const int shift = max(64 - __clzll(width - 1) - kBatchBits, 0);
            memory_.bins[threadX()] = 0;
            __syncthreads();
            const uint64_t span = min(width, high - kLowestKey);
            visitKeys([&](const Keys& keys) {
#pragma unroll
                for (const uint64_t key : keys) {
                    // That of a higher key wraps round, to beyond any span.
                    const uint64_t depth = high - 1 - key;
                    if (depth < span)
                        atomicAdd(&memory_.bins[depth >> shift], 1);
                }
            });
            __syncthreads();
            const int own = memory_.bins[threadX()];
            const int upToOwn = taken + sumInBlock(own, memory_.sumsOfWarps).upToOwn;
            if (upToOwn > most && upToOwn - own <= most)
                memory_.count = upToOwn - own;
            high -= static_cast<uint64_t>(__syncthreads_count(upToOwn <= most ? 1 : 0)) << shift;
            width = uint64_t{1} << shift;
            taken = memory_.count;
        }
        return high;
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
#pragma unroll 1
            for (int distance = run / 2; distance >= kWarpLanes; distance /= 2, buffer ^= 1) {
                memory_.keys[buffer][thread] = key_;
                __syncthreads();
                keepOne(memory_.keys[buffer][thread ^ distance], run, distance);
            }
            if (thread >= involved)
                continue;
#pragma unroll
            for (int distance = kWarpLanes / 2; distance > 0; distance /= 2) {
                if (distance < run)
                    keepOne(__shfl_xor_sync(kEveryLane, key_, distance), run, distance);
            }
        }
    }

    const detail::DecodeJob& job_;
    CandidateMemory& memory_;
    int allowed_;
    uint64_t end_ = UINT64_MAX; ///< Keys from here on have been handed out.
    uint64_t key_ = 0;
};

} // namespace cv::warpcv::device

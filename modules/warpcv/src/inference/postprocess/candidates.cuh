// SPDX-License-Identifier: Apache-2.0
// Selects and sorts an image's candidates in batches, best first, with one for each thread of a
// block.
//
// A candidate's 64-bit key has its score's bits in the high half, and the complement of its id in
// the low half. Keys are unique, so every batch is a range of keys, and the order in which threads
// collect them does not affect the result.
#pragma once

#include "device/collective/block_sums.cuh"
#include "device/core/memory.cuh"
#include "device/core/registers.cuh"
#include "inference/postprocess/postprocess_launch.hpp"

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

/// The whole block must call next() together. If Listed, the workspace holds a list of candidates
/// and their ids. Otherwise it has an entry for each anchor, whose index is its id.
template <bool Listed>
class Candidates {
public:
    __device__ Candidates(const detail::DecodeJob& job, CandidateMemory& memory)
        : job_(job), memory_(memory), allowed_(job.maxCandidates)
    {
    }

    /// Sorts the next batch and returns its size. Returns 0 after the last batch, and
    /// DETECTIONS_INVALID if an anchor has kImpossibleScore.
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

    // These describe this thread's candidate, if its index is below the batch's size.
    __device__ unsigned id() const { return ~static_cast<uint32_t>(key_); }
    __device__ float score() const { return __uint_as_float(static_cast<uint32_t>(key_ >> 32)); }

private:
    static constexpr uint64_t kLowestKey = uint64_t{1} << 32;

    /// Nine are enough for the 8,400 anchors of 640x640, and lists are shorter.
    static constexpr int kLoadsInFlight = Listed ? 4 : 9;

    using Keys = uint64_t[kLoadsInFlight];

    /// Calls `visit(keys)` in every thread until all the entries have been seen. One that is not a
    /// candidate has a key below kLowestKey.
    template <class Visit>
    __device__ __forceinline__ void visitKeys(Visit visit) const
    {
        using detail::Entries;
        const unsigned entries =
            Listed ? loadAt<unsigned>(job_.counters, blockIdx.x) : job_.entries;
        const Entries ranked =
            Listed && job_.thinsOrientedBoxes() ? Entries::Survivors : Entries::Scores;
#pragma unroll 1
        for (unsigned first = 0; first < entries; first += kLoadsInFlight * kBatchThreads) {
            const unsigned own = first + threadIdx.x;
            const int remaining = static_cast<int>(entries - own);
            const uint8_t* scores = pinned(job_.entry(ranked, blockIdx.x, own));
            Keys keys;
#pragma unroll
            for (int i = 0; i < kLoadsInFlight; ++i) {
                const int ahead = i * kBatchThreads;
                const uint32_t score = ahead < remaining ? loadAt<uint32_t>(scores, ahead) : 0;
                uint32_t id = own + ahead;
                if (Listed && ahead < remaining)
                    id = loadAt<uint32_t>(job_.entry(Entries::Tags, blockIdx.x, own), ahead);
                keys[i] = uint64_t{score} << 32 | ~id;
            }
            visit(keys);
        }
    }

    /// Counts the remaining keys that are at least `lowest`. If they fit in one batch, they are
    /// also stored in shared memory.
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
            // A warp-aggregated atomic reserves the slots of all the lanes.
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

    /// Returns the lowest key of the next batch, when too many remain for one. This is a radix
    /// select: each histogram gives either the cut-off or the bin to subdivide next.
    __device__ uint64_t cutOff() const
    {
        // The first batch is smaller, and so faster: a few hundred often fill all the output slots.
        const int maxBatch = end_ == UINT64_MAX ? kBatchThreads / 2 : kBatchThreads;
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
                    // A key at or above `high` underflows, and so fails the range test.
                    const uint64_t belowHigh = high - 1 - key;
                    if (belowHigh < span)
                        atomicAdd(&memory_.bins[belowHigh >> shift], 1);
                }
            });
            __syncthreads();
            const int own = memory_.bins[threadX()];
            const int upToOwn = taken + sumInBlock(own, memory_.sumsOfWarps).upToOwn;
            if (upToOwn > maxBatch && upToOwn - own <= maxBatch)
                memory_.count = upToOwn - own;
            high -= static_cast<uint64_t>(__syncthreads_count(upToOwn <= maxBatch ? 1 : 0))
                    << shift;
            width = uint64_t{1} << shift;
            taken = memory_.count;
        }
        return high;
    }

    /// Bitonic sort, in descending order. Partners within a warp exchange keys by shuffles, and the
    /// others through double-buffered shared memory.
    __device__ void sort(int count)
    {
        const int thread = threadX();
        key_ = thread < count ? memory_.keys[0][thread] : 0;
        const int involved = max(count > 1 ? 2 << (31 - __clz(count - 1)) : 1, int{kWarpLanes});
        const auto keepOne = [&](uint64_t other, int sequenceLength, int distance) {
            const bool keepsLarger = ((thread & sequenceLength) == 0) == ((thread & distance) == 0);
            key_ = (other > key_) == keepsLarger ? other : key_;
        };
        int buffer = 1;
#pragma unroll 1
        for (int sequenceLength = 2; sequenceLength <= involved; sequenceLength *= 2) {
#pragma unroll 1
            for (int distance = sequenceLength / 2; distance >= kWarpLanes;
                 distance /= 2, buffer ^= 1) {
                memory_.keys[buffer][thread] = key_;
                __syncthreads();
                keepOne(memory_.keys[buffer][thread ^ distance], sequenceLength, distance);
            }
            if (thread >= involved)
                continue;
#pragma unroll
            for (int distance = kWarpLanes / 2; distance > 0; distance /= 2) {
                if (distance < sequenceLength)
                    keepOne(__shfl_xor_sync(kEveryLane, key_, distance), sequenceLength, distance);
            }
        }
    }

    const detail::DecodeJob& job_;
    CandidateMemory& memory_;
    int allowed_;
    uint64_t end_ = UINT64_MAX; ///< Keys at or above this were in earlier batches.
    uint64_t key_ = 0;
};

} // namespace cv::warpcv::device

// SPDX-License-Identifier: Apache-2.0
// How a thread reads Huffman-coded data. A window here is the next 32 bits, which always hold a
// code and its extra bits.
#pragma once

#include "device/core/memory.cuh"
#include "device/core/threads.cuh"
#include "training/jpeg/huffman_codes.hpp"

namespace cv::warpcv::detail {

class BitCursor {
public:
    __device__ BitCursor(const uint8_t* data, uint32_t position)
        : data_(data), position_(position), high_(bigEndian(wordAhead(0))),
          low_(bigEndian(wordAhead(1))), ahead_(wordAhead(2))
    {
    }

    __device__ uint32_t position() const { return position_; }

    __device__ uint32_t window() const
    {
        return static_cast<uint32_t>((uint64_t{high_} << 32 | low_) << position_ % 32 >> 32);
    }

    /// Skips up to 32 bits.
    __device__ void skip(uint32_t bits)
    {
        const bool leavesWord = position_ % 32 + bits >= 32;
        position_ += bits;
        if (leavesWord) {
            high_ = low_;
            low_ = bigEndian(ahead_);
            ahead_ = wordAhead(2);
        }
    }

private:
    static __device__ uint32_t bigEndian(uint32_t word) { return __byte_perm(word, 0, 0x0123); }

    __device__ uint32_t wordAhead(uint32_t words) const
    {
        return device::loadAt<uint32_t>(data_, position_ / 32 + words);
    }

    const uint8_t* data_;
    uint32_t position_;
    uint32_t high_, low_;
    uint32_t ahead_; ///< It is loaded a word early, to hide the latency.
};

/// Huffman tables in shared memory.
template <int Count>
struct SharedTables {
    static constexpr int kLookupBits = 10;

    CanonicalCodes tables[Count];
    HuffmanCode shortCodes[Count][1 << kLookupBits];

    /// The whole block must call this. It ends with a barrier.
    __device__ void load(const uint8_t* canonical)
    {
        constexpr int kWords = Count * sizeof(CanonicalCodes) / sizeof(uint32_t);
        for (int i = device::threadX(); i < kWords; i += device::blockWidth())
            reinterpret_cast<uint32_t*>(tables)[i] = device::loadAt<uint32_t>(canonical, i);
        __syncthreads();
        for (int table = 0; table < Count; ++table) {
            for (int i = device::threadX(); i < 1 << kLookupBits; i += device::blockWidth())
                shortCodes[table][i] =
                    tables[table].template find<1>(i << (kMaxCodeLength - kLookupBits));
        }
        __syncthreads();
    }

    __device__ HuffmanCode code(int table, uint32_t window) const
    {
        const HuffmanCode found = shortCodes[table][window >> (32 - kLookupBits)];
        return found.length <= kLookupBits
                   ? found
                   : tables[table].template find<kLookupBits + 1>(window >> (32 - kMaxCodeLength));
    }
};

/// The number that the extra bits after a code stand for. It is negative if they start with a zero.
__device__ __forceinline__ int valueAfter(HuffmanCode code, uint32_t window)
{
    const uint32_t extra = window << code.length;
    const auto magnitude = static_cast<int>(extra >> 1 >> (31 - code.size()));
    return extra >> 31 != 0 ? magnitude : magnitude + 1 - (1 << code.size());
}

} // namespace cv::warpcv::detail

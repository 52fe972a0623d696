// SPDX-License-Identifier: Apache-2.0
// Huffman codes as both the host and the kernels read them.
#pragma once

#include "device/core/portability.hpp"

namespace cv::warpcv::detail {

constexpr int kBlockSide = 8;
constexpr int kCoefficients = kBlockSide * kBlockSide;
constexpr int kMaxCodeLength = 16;

struct alignas(2) HuffmanCode {
    uint8_t length, symbol;

    /// The zero run length: the number of zero coefficients before this one.
    __host__ __device__ int run() const { return symbol >> 4; }
    /// The number of extra bits after the code.
    __host__ __device__ int size() const { return symbol & 15; }
    __host__ __device__ bool endsBlock() const { return size() == 0 && run() != 15; }
    __host__ __device__ bool isValid() const { return length <= kMaxCodeLength; }
};

/// A Huffman table in its smallest form. A window is the next kMaxCodeLength bits of the data.
struct CanonicalCodes {
    /// For each code length, `limits` holds the first window beyond its codes, and `offsets` what
    /// to add to a code to index `symbols`.
    uint32_t limits[kMaxCodeLength + 1];
    int offsets[kMaxCodeLength + 1];
    uint8_t symbols[256];

    /// Finds a code that is known to have at least Shortest bits. As in libjpeg, bits that start no
    /// code count as symbol 0 with a code of 17 bits.
    template <int Shortest>
    __host__ __device__ HuffmanCode find(uint32_t window) const
    {
        int length = Shortest;
        for (int shorter = Shortest; shorter <= kMaxCodeLength; ++shorter)
            length += window >= limits[shorter] ? 1 : 0;
        if (length > kMaxCodeLength)
            return {kMaxCodeLength + 1, 0};
        return {static_cast<uint8_t>(length),
                symbols[offsets[length] + static_cast<int>(window >> (kMaxCodeLength - length))]};
    }
};

} // namespace cv::warpcv::detail

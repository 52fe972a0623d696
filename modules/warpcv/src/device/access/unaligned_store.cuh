// SPDX-License-Identifier: Apache-2.0
// Stores for kernels whose runs cannot start at aligned addresses in the output. L2 handles each
// store instruction of a warp separately, so the time grows with the number of stores.
#pragma once

#include "device/access/row_runs.cuh"

namespace cv::warpcv::device {

/// Stores the aligned words within the value, and at most two smaller pieces at each end. The
/// address must be a multiple of Unit.
template <int Unit, class Value>
__device__ __forceinline__ void storeUnaligned(uint8_t* address, const Value& value)
{
    constexpr int kLast = sizeof(Value) / 4 - 1;
    const auto words = sameBits<Words<sizeof(Value)>>(value);
    const uint32_t head = Unit < 4 ? (4 - misalignment(address, 4)) % 4 : 0;
    const uint32_t odd = Unit == 1 ? head % 2 : 0;
    if (odd != 0)
        store(address, static_cast<uint8_t>(words[0]));
    if (head >= 2)
        store(address + odd, static_cast<uint16_t>(words[0] >> 8 * odd));
    address += head;
#pragma unroll
    for (int i = 0; i < kLast; ++i)
        store(address + 4 * i, __funnelshift_r(words[i], words[i + 1], 8 * head));
    address += 4 * kLast;
    const uint32_t tail = words[kLast] >> 8 * head;
    if (head == 0)
        return store(address, tail);
    if (head <= 2)
        store(address, static_cast<uint16_t>(tail));
    if (odd != 0)
        store(address + 3 - head, static_cast<uint8_t>(words[kLast] >> 24));
}

/// Like storeWithinRow for bytes, with fewer stores for a misaligned run. `x` must not be negative.
template <int Bytes>
__device__ __forceinline__ void storeBytesWithinRow(uint8_t* row, int x, int count,
                                                    const Words<Bytes>& words)
{
    if (x + Bytes > count)
        storeWithinRow<uint8_t, Bytes>(row, x, count, words);
    else if (misalignment(row + x, accessWidth(Bytes)) == 0)
        storeAligned(row + x, words);
    else
        storeUnaligned<1>(row + x, words);
}

} // namespace cv::warpcv::device

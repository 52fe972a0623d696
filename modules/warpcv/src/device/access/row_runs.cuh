// SPDX-License-Identifier: Apache-2.0
// Vectorised access to a run at any alignment, without touching memory outside its row.
#pragma once

#include "device/access/unaligned_load.cuh"
#include "device/core/operands.hpp"

namespace cv::warpcv::device {

/// Like storeWithinRow, with a store for each unit.
template <class Unit, int Length, class Source>
__device__ __forceinline__ void storeEach(uint8_t* row, int x, int count, const Source& words)
{
    constexpr int kUnit = sizeof(Unit);
    uint8_t* address = row + x * kUnit;
    const auto units = sameBits<Array<Unit, Length>>(words);
#pragma unroll
    for (int i = 0; i < Length; ++i) {
        if (within(x + i, count))
            store(address + i * kUnit, units[i]);
    }
}

/// Stores the first Length units of `words` at unit `x` of a row of `count` units. Units that fall
/// outside the row are skipped.
template <class Unit, int Length, class Source>
__device__ __forceinline__ void storeWithinRow(uint8_t* row, int x, int count, const Source& words)
{
    constexpr int kUnit = sizeof(Unit);
    using Run = Words<Length * kUnit>;
    uint8_t* address = row + x * kUnit;
    const bool whole = x >= 0 && x + Length <= count;
    if (whole && misalignment(address, accessWidth(sizeof(Run))) == 0)
        return storeAligned(address, sameBits<Run>(words));
    if (kUnit < 4 && whole && misalignment(address, 4) == 0)
        return storeAligned<Run, 4>(address, sameBits<Run>(words));
    storeEach<Unit, Length>(row, x, count, words);
}

/// How many pixels before `row` the first run must start for runs to be aligned to Width bytes, if
/// any start aligns them.
template <int PixelBytes, int Width = 16>
__device__ __forceinline__ int alignmentShiftOf(const uint8_t* row)
{
    constexpr unsigned kPowerOfTwo = accessWidth(PixelBytes);
    constexpr unsigned kThirdModulo16 = 11;
    const unsigned offset = misalignment(row, Width) / kPowerOfTwo;
    return static_cast<int>((PixelBytes % 3 == 0 ? offset * kThirdModulo16 : offset) %
                            (Width / kPowerOfTwo));
}

/// The bytes from offset `x` of a row that is filled with the pattern's pixel.
template <int Bytes>
__device__ __forceinline__ Words<Bytes> patternAt(const BytePattern& pattern, int x)
{
    static_assert(Bytes <= BytePattern::kMaxRun);
    const unsigned phase = pattern.phase(x);
    return readUnaligned<Words<Bytes>>(phase,
                                       [&](int i) { return pattern.words()[phase / 4 + i]; });
}

} // namespace cv::warpcv::device

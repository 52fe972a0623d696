// SPDX-License-Identifier: Apache-2.0
// Bit masks of the elements of a run that take part, made from a mask image or a row's bounds.
#pragma once

#include "device/access/row_runs.cuh"

namespace cv::warpcv::device {

template <int Length>
using Selection = std::conditional_t<(Length > 32), uint64_t, uint32_t>;

template <int Length>
constexpr Selection<Length> kWholeRun = ~Selection<Length>{} >>
                                        (8 * sizeof(Selection<Length>) - Length);

/// Selects the elements in [begin, end). Either bound may be outside the run.
template <int Length>
__device__ __forceinline__ Selection<Length> selectRange(int begin, int end)
{
    const auto below = [](int index) { return (uint64_t{1} << min(max(index, 0), Length)) - 1; };
    return static_cast<Selection<Length>>(below(end) & ~below(begin));
}

/// Multiplying by this spreads four adjacent bits a byte apart, or gathers four such bits together.
constexpr uint32_t kBitsAndBytes = 0x00204081;

/// Sets the top bit of each byte that is not 0, and clears all other bits.
__device__ __forceinline__ uint32_t nonZeroBytes(uint32_t bytes)
{
    return (((bytes & 0x7F7F7F7FU) + 0x7F7F7F7FU) | bytes) & 0x80808080U;
}

/// Reads the mask for the run that starts at element `x` of row `y`. Elements outside the row,
/// which has `count`, are not selected.
template <int Length>
__device__ __forceinline__ Selection<Length> selectByMask(const Mask& mask, int x, unsigned y,
                                                          int count)
{
    Selection<Length> selected = 0;
    if (mask.group == 1) {
        const Words<Length> words = loadBytes<Length>(mask.row(y), x, count).words();
#pragma unroll
        for (int i = 0; i < Length / 4; ++i)
            selected |= Selection<Length>{nonZeroBytes(words[i]) * kBitsAndBytes >> 28} << 4 * i;
        return selected;
    }
    const int first = max(x, 0) / mask.group;
    const uint8_t* byte = mask.row(y) + first;
    const int end = min(Length, count - x);
#pragma unroll 2
    for (int begin = first * mask.group - x; begin < end; begin += mask.group) {
        if (load<uint8_t>(byte++) != 0)
            selected |= selectRange<Length>(begin, begin + mask.group);
    }
    return selected;
}

/// Takes the selected units from `chosen`, and the others from `rest`.
template <class Unit, int Length, class Run>
__device__ __forceinline__ Run blend(Selection<Length> selected, Run chosen, const Run& rest)
{
    constexpr int kUnit = sizeof(Unit);
#pragma unroll
    for (int i = 0; i < Length * kUnit / 4; ++i) {
        const auto bits = static_cast<uint32_t>(selected >> 4 * i / kUnit);
        uint32_t taken = 0U - (bits & 1U);
        if constexpr (kUnit == 1)
            taken = ((bits & 15U) * kBitsAndBytes & 0x01010101U) * 0xFFU;
        else if constexpr (kUnit == 2)
            taken = ((bits & 3U) * 0x8001U & 0x00010001U) * 0xFFFFU;
        chosen[i] = (chosen[i] & taken) | (rest[i] & ~taken);
    }
    return chosen;
}

/// Calls `visit` with the index of each set bit. The loop has one iteration for each.
template <class Visitor>
__device__ __forceinline__ void forEachBit(uint32_t bits, Visitor visit)
{
#pragma unroll 1
    for (; bits != 0; bits &= bits - 1)
        visit(__ffs(static_cast<int>(bits)) - 1);
}

/// Calls `visit` with the index of each selected element. A fully selected run skips the tests.
template <int Length, class Visitor>
__device__ __forceinline__ void forEachSelected(Selection<Length> selected, Visitor visit)
{
    if (selected == kWholeRun<Length>) {
#pragma unroll
        for (int i = 0; i < Length; ++i)
            visit(i);
        return;
    }
#pragma unroll
    for (int i = 0; i < Length; ++i) {
        if ((selected >> i & 1U) != 0)
            visit(i);
    }
}

} // namespace cv::warpcv::device

// SPDX-License-Identifier: Apache-2.0
// Vectorised loads from addresses of any alignment. Each reads the aligned words around a value and
// shifts them into place. They differ in what they may touch:
//
//     loadUnaligned   4-byte accesses         reads up to 3 bytes before the value and 4 after it
//     loadInnerRun    up to 16-byte accesses  reads up to one access beyond each end of the run
//     LoadedRun       up to 16-byte accesses  stays inside the row, with scalar loads at its ends
#pragma once

#include "device/core/array.cuh"
#include "device/core/borders.cuh"

namespace cv::warpcv::device {

/// Whether it is better to extract these pixels from aligned words than to load each element.
template <class Pixels>
constexpr bool kCutFromWords = sizeof(typename Pixels::Element) % 4 != 0 && sizeof(Pixels) > 3;

/// Extracts the value that starts `offset` % 4 bytes into the aligned words that `readWord(i)`
/// returns. Reads up to four bytes beyond the value.
template <class Value, class ReadWord>
__device__ __forceinline__ Value readUnaligned(uint32_t offset, ReadWord readWord)
{
    constexpr int kWhole = (sizeof(Value) + 3) / 4;
    Array<uint32_t, kWhole + 1> words;
#pragma unroll
    for (int i = 0; i <= kWhole; ++i)
        words[i] = readWord(i);
#pragma unroll
    for (int i = 0; i < kWhole; ++i)
        words[i] = __funnelshift_r(words[i], words[i + 1], 8 * offset);
    return sameBits<Value>(words);
}

template <class Value>
__device__ __forceinline__ Value loadUnaligned(const uint8_t* address)
{
    const uint32_t offset = misalignment(address, 4);
    return readUnaligned<Value>(
        offset, [words = address - offset](int i) { return load<uint32_t>(words + 4 * i); });
}

template <int Bytes>
using Words = Array<uint32_t, Bytes / 4>;

/// Enough words for the aligned accesses that cover a run, wherever it starts.
template <int Bytes>
using WordsAround = Words<Bytes + accessWidth(Bytes)>;

/// One stage of a barrel shifter: drops the first Skipped bytes if `offset` has that bit set.
template <int Skipped, int Bytes>
__device__ __forceinline__ void skipIfBitSet(WordsAround<Bytes>& words, int offset)
{
    if constexpr (Skipped < accessWidth(Bytes)) {
#pragma unroll
        for (int i = 0; i < (Bytes + accessWidth(Bytes) - Skipped) / 4; ++i) {
            const uint32_t own = words[i];
            const uint32_t later = words[i + Skipped / 4];
            words[i] = (offset & Skipped) != 0 ? later : own;
        }
    }
}

/// Extracts the run that starts `offset` bytes into the words.
template <int Bytes>
__device__ __forceinline__ Words<Bytes> cutRun(WordsAround<Bytes> words, int offset)
{
    if (offset != 0) {
        skipIfBitSet<8, Bytes>(words, offset);
        skipIfBitSet<4, Bytes>(words, offset);
#pragma unroll
        for (int i = 0; i < Bytes / 4; ++i)
            words[i] = __funnelshift_r(words[i], words[i + 1], 8 * offset);
    }
    return sameBits<Words<Bytes>>(words);
}

/// The row must extend for one access on each side of the run. The address must be a multiple of
/// Unit.
template <class Run, int Unit>
__device__ __forceinline__ Run loadInnerRun(const uint8_t* address)
{
    constexpr int kWidth = accessWidth(sizeof(Run));
    const int offset = static_cast<int>(misalignment(address, kWidth)) & -Unit;
    return sameBits<Run>(cutRun<sizeof(Run)>(
        loadAligned<WordsAround<sizeof(Run)>, kWidth>(address - offset), offset));
}

/// The aligned words around a run. Nothing waits for the loads until words() is called, so a thread
/// can have several runs in flight.
template <int Bytes>
class LoadedRun {
public:
    /// Starts to load the run at unit `x` of a row of `count` units. Units outside the row are 0.
    template <class Unit, int Length>
    __device__ __forceinline__ void load(const uint8_t* row, int x, int count)
    {
        constexpr int kUnit = sizeof(Unit);
        constexpr int kBytes = Length * kUnit;
        constexpr int kWidth = accessWidth(kBytes);
        const uint8_t* address = row + x * kUnit;
        const int offset = static_cast<int>(misalignment(address, kWidth));
        const int begin = x * kUnit - offset;
        if (begin >= 0 && begin + kBytes + (offset == 0 ? 0 : kWidth) <= count * kUnit) {
            offset_ = offset;
            place(0, loadAligned<Words<kBytes>>(address - offset));
            if (offset != 0)
                place(kBytes / 4, loadAligned<Words<kWidth>>(address - offset + kBytes));
            return;
        }
        loadEach<Unit, Length>(row, x, count);
    }

    /// Like load(), for a run that is aligned and inside the row.
    template <class Unit, int Length>
    __device__ __forceinline__ void loadWhole(const uint8_t* row, int x)
    {
        place(0, loadAligned<Words<Length * sizeof(Unit)>>(row + x * int{sizeof(Unit)}));
    }

    /// Like load(), with a load for each unit.
    template <class Unit, int Length>
    __device__ __forceinline__ void loadEach(const uint8_t* row, int x, int count)
    {
        constexpr int kUnit = sizeof(Unit);
        const uint8_t* address = row + x * kUnit;
        Array<Unit, Length> units{};
#pragma unroll
        for (int i = 0; i < Length; ++i) {
            if (within(x + i, count))
                units[i] = device::load<Unit>(address + i * kUnit);
        }
        place(0, sameBits<Words<Length * kUnit>>(units));
    }

    __device__ __forceinline__ Words<Bytes> words() const
    {
        return cutRun<Bytes>(around_, offset_);
    }

private:
    template <int Count>
    __device__ __forceinline__ void place(int first, const Array<uint32_t, Count>& words)
    {
#pragma unroll
        for (int i = 0; i < Count; ++i)
            around_[first + i] = words[i];
    }

    WordsAround<Bytes> around_{};
    int offset_ = 0;
};

template <int Bytes>
__device__ __forceinline__ LoadedRun<Bytes> loadBytes(const uint8_t* row, int x, int count)
{
    LoadedRun<Bytes> run;
    run.template load<uint8_t, Bytes>(row, x, count);
    return run;
}

} // namespace cv::warpcv::device

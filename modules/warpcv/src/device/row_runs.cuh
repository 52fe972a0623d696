// SPDX-License-Identifier: Apache-2.0
// A run of a row, moved with wide accesses at any alignment and without leaving the row.
#pragma once

#include "device/array.cuh"
#include "device/borders.cuh"
#include "device/operands.hpp"

namespace cv::warpcv::device {

template <int Bytes>
using Words = Array<uint32_t, Bytes / 4>;

/// The aligned accesses that hold a run, wherever it starts.
template <int Bytes>
using WordsAround = Words<Bytes + accessWidth(Bytes)>;

template <int Skipped, int Bytes>
__device__ __forceinline__ void skipIfLeading(WordsAround<Bytes>& words, int lead)
{
    if constexpr (Skipped < accessWidth(Bytes)) {
#pragma unroll
        for (int i = 0; i < (Bytes + accessWidth(Bytes) - Skipped) / 4; ++i) {
            const uint32_t own = words[i];
            const uint32_t later = words[i + Skipped / 4];
            words[i] = (lead & Skipped) != 0 ? later : own;
        }
    }
}

/// The run that starts `lead` bytes into the words.
template <int Bytes>
__device__ __forceinline__ Words<Bytes> cutRun(WordsAround<Bytes> words, int lead)
{
    if (lead != 0) {
        skipIfLeading<8, Bytes>(words, lead);
        skipIfLeading<4, Bytes>(words, lead);
#pragma unroll
        for (int i = 0; i < Bytes / 4; ++i)
            words[i] = __funnelshift_r(words[i], words[i + 1], 8 * lead);
    }
    return sameBits<Words<Bytes>>(words);
}

/// The row must go on for one access on each side of the run. The address is a multiple of Unit.
template <class Run, int Unit>
__device__ __forceinline__ Run loadInnerRun(const uint8_t* address)
{
    constexpr int kWidth = accessWidth(sizeof(Run));
    const int lead = static_cast<int>(misalignment(address, kWidth)) & -Unit;
    return sameBits<Run>(
        cutRun<sizeof(Run)>(loadWords<WordsAround<sizeof(Run)>, kWidth>(address - lead), lead));
}

/// The aligned words around a run. Nothing waits for them until words() is called, so a thread can
/// have several runs on their way.
template <int Bytes>
class LoadedRun {
public:
    /// Units `x` on of a row of `count`. Those outside the row are 0.
    template <class Unit, int Length>
    __device__ __forceinline__ void load(const uint8_t* row, int x, int count)
    {
        constexpr int kUnit = sizeof(Unit);
        constexpr int kBytes = Length * kUnit;
        constexpr int kWidth = accessWidth(kBytes);
        const uint8_t* address = row + x * kUnit;
        const int lead = static_cast<int>(misalignment(address, kWidth));
        const int begin = x * kUnit - lead;
        if (begin >= 0 && begin + kBytes + (lead == 0 ? 0 : kWidth) <= count * kUnit) {
            lead_ = lead;
            place(0, loadWords<Words<kBytes>>(address - lead));
            if (lead != 0)
                place(kBytes / 4, loadWords<Words<kWidth>>(address - lead + kBytes));
            return;
        }
        Array<Unit, Length> units{};
#pragma unroll
        for (int i = 0; i < Length; ++i) {
            if (within(x + i, count))
                units[i] = device::load<Unit>(address + i * kUnit);
        }
        place(0, sameBits<Words<kBytes>>(units));
    }

    __device__ __forceinline__ Words<Bytes> words() const
    {
        return cutRun<Bytes>(around_, lead_);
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
    int lead_ = 0;
};

template <int Bytes>
__device__ __forceinline__ LoadedRun<Bytes> loadBytes(const uint8_t* row, int x, int count)
{
    LoadedRun<Bytes> run;
    run.template load<uint8_t, Bytes>(row, x, count);
    return run;
}

/// Units `x` on of a row of `count`, from the start of `words`. Skips those outside the row.
template <class Unit, int Length, class Source>
__device__ __forceinline__ void writeRun(uint8_t* row, int x, int count, const Source& words)
{
    constexpr int kUnit = sizeof(Unit);
    using Run = Words<Length * kUnit>;
    uint8_t* address = row + x * kUnit;
    const bool whole = x >= 0 && x + Length <= count;
    if (whole && misalignment(address, accessWidth(sizeof(Run))) == 0)
        return storeWords(address, sameBits<Run>(words));
    if (kUnit < 4 && whole && misalignment(address, 4) == 0)
        return storeWords<Run, 4>(address, sameBits<Run>(words));
    const auto units = sameBits<Array<Unit, Length>>(words);
#pragma unroll
    for (int i = 0; i < Length; ++i) {
        if (within(x + i, count))
            store(address + i * kUnit, units[i]);
    }
}

/// How many pixels before `row` to start, so that runs are aligned to Width if any can be.
template <int PixelBytes, int Width = 16>
__device__ __forceinline__ int leadOf(const uint8_t* row)
{
    constexpr unsigned kPowerOfTwo = accessWidth(PixelBytes);
    constexpr unsigned kThirdModulo16 = 11;
    const unsigned steps = misalignment(row, Width) / kPowerOfTwo;
    return static_cast<int>((PixelBytes % 3 == 0 ? steps * kThirdModulo16 : steps) %
                            (Width / kPowerOfTwo));
}

/// Bytes `x` on of a row that is all one pixel.
template <int Bytes>
__device__ __forceinline__ Words<Bytes> patternAt(const BytePattern& pattern, int x)
{
    static_assert(Bytes <= BytePattern::kLongestRun);
    const unsigned phase = pattern.phase(x);
    return readUnaligned<Words<Bytes>>(phase,
                                       [&](int i) { return pattern.words()[phase / 4 + i]; });
}

} // namespace cv::warpcv::device

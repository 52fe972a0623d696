// SPDX-License-Identifier: Apache-2.0
// A few values in registers, and their moves to and from memory.
#pragma once

#include "device/memory.cuh"

#include <cstring>
#include <type_traits>

namespace cv::warpcv::device {

template <class T, int Count>
struct Array {
    using Element = T;

    T items[Count];

    __host__ __device__ T& operator[](int i) { return items[i]; }
    __host__ __device__ const T& operator[](int i) const { return items[i]; }
};

template <class To, class From>
__device__ __forceinline__ To sameBits(const From& from)
{
    static_assert(sizeof(To) <= sizeof(From));
    To to;
    memcpy(static_cast<void*>(&to), &from, sizeof to);
    return to;
}

/// What one access of so many bytes moves.
template <int Bytes>
using Word = std::conditional_t < Bytes == 1,
      uint8_t, std::conditional_t<Bytes == 2, uint16_t, Pack<uint32_t, Bytes<4 ? 1 : Bytes / 4>>>;

/// The address must be a multiple of Width.
template <class Value, int Width = accessWidth(sizeof(Value))>
__device__ __forceinline__ Value loadWords(const uint8_t* address)
{
    constexpr int kWords = sizeof(Value) / Width;
    Array<Word<Width>, kWords> words;
#pragma unroll
    for (int i = 0; i < kWords; ++i)
        words[i] = load<Word<Width>>(address + i * Width);
    return sameBits<Value>(words);
}

template <class Value, int Width = accessWidth(sizeof(Value))>
__device__ __forceinline__ void storeWords(uint8_t* address, const Value& value)
{
    constexpr int kWords = sizeof(Value) / Width;
    const auto words = sameBits<Array<Word<Width>, kWords>>(value);
#pragma unroll
    for (int i = 0; i < kWords; ++i)
        store(address + i * Width, words[i]);
}

template <class Value, int Width = accessWidth(sizeof(Value))>
__device__ __forceinline__ Value loadShared(int offset)
{
    constexpr int kWords = sizeof(Value) / Width;
    Array<Word<Width>, kWords> words;
#pragma unroll
    for (int i = 0; i < kWords; ++i)
        words[i] = *reinterpret_cast<const Word<Width>*>(sharedBytes() + offset + i * Width);
    return sameBits<Value>(words);
}

/// Whether a row of pixels is better cut from the words around it than read an element at a time.
template <class Pixels>
constexpr bool kCutFromWords = sizeof(typename Pixels::Element) % 4 != 0 && sizeof(Pixels) > 3;

/// A value that starts `lead` modulo 4 bytes into the aligned words that `readWord(i)` gives. Reads
/// up to four bytes beyond it.
template <class Value, class ReadWord>
__device__ __forceinline__ Value readUnaligned(uint32_t lead, ReadWord readWord)
{
    constexpr int kWhole = (sizeof(Value) + 3) / 4;
    Array<uint32_t, kWhole + 1> words;
#pragma unroll
    for (int i = 0; i <= kWhole; ++i)
        words[i] = readWord(i);
#pragma unroll
    for (int i = 0; i < kWhole; ++i)
        words[i] = __funnelshift_r(words[i], words[i + 1], 8 * lead);
    return sameBits<Value>(words);
}

template <class Value>
__device__ __forceinline__ Value loadUnaligned(const uint8_t* address)
{
    const uint32_t lead = misalignment(address, 4);
    return readUnaligned<Value>(
        lead, [words = address - lead](int i) { return load<uint32_t>(words + 4 * i); });
}

} // namespace cv::warpcv::device

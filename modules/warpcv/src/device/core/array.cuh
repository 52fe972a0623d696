// SPDX-License-Identifier: Apache-2.0
// A small array in registers, and vectorised loads and stores of such values.
#pragma once

#include "device/core/memory.cuh"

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

/// The type that a single load or store of `Bytes` bytes moves.
template <int Bytes>
using Word = std::conditional_t < Bytes == 1,
      uint8_t, std::conditional_t<Bytes == 2, uint16_t, Pack<uint32_t, Bytes<4 ? 1 : Bytes / 4>>>;

/// Loads a value in accesses of Width bytes. The address must be a multiple of Width.
template <class Value, int Width = accessWidth(sizeof(Value))>
__device__ __forceinline__ Value loadAligned(const uint8_t* address)
{
    constexpr int kWords = sizeof(Value) / Width;
    Array<Word<Width>, kWords> words;
#pragma unroll
    for (int i = 0; i < kWords; ++i)
        words[i] = load<Word<Width>>(address + i * Width);
    return sameBits<Value>(words);
}

template <class Value, int Width = accessWidth(sizeof(Value))>
__device__ __forceinline__ void storeAligned(uint8_t* address, const Value& value)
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

} // namespace cv::warpcv::device

// SPDX-License-Identifier: Apache-2.0
// The minimum or maximum of each element of a word. of() unpacks a word, with() combines two, and
// word() packs the result.
#pragma once

#include "device/skeletons/stencil_ops.cuh"

namespace cv::warpcv::device {

/// Floats and halves, of which a NaN is ignored.
template <class T, StencilOp Kind, bool = std::is_integral_v<T>>
struct PackedExtreme {
    static constexpr int kCount = 4 / sizeof(T);
    Array<float, kCount> values;

    __device__ static PackedExtreme identity() { return of(UINT32_MAX); }

    __device__ static PackedExtreme of(uint32_t word)
    {
        PackedExtreme made;
#pragma unroll
        for (int i = 0; i < kCount; ++i)
            made.values[i] = toNumber<float>(sameBits<Array<T, kCount>>(word)[i]);
        return made;
    }

    __device__ PackedExtreme with(PackedExtreme other) const
    {
#pragma unroll
        for (int i = 0; i < kCount; ++i)
            other.values[i] = combineTap<Kind>(values[i], other.values[i]);
        return other;
    }

    __device__ uint32_t word() const
    {
        Array<uint32_t, 1> words;
        packElements<T>(values, words);
        return words[0];
    }
};

/// Integers of 8 or 16 bits, by the 16-bit SIMD instructions. A byte is compared as the high byte
/// of a half word, whose low byte cannot affect the high byte of the result.
template <class T, StencilOp Kind>
struct PackedExtreme<T, Kind, true> {
    /// Inverting the sign bits makes signed elements sort as unsigned ones.
    static constexpr uint32_t kSigns = std::is_unsigned_v<T> ? 0
                                       : sizeof(T) == 1      ? 0x80808080
                                                             : 0x80008000;
    uint32_t evenBytes, halves;

    __device__ static PackedExtreme identity()
    {
        constexpr uint32_t kLoser = Kind == StencilOp::Minimum ? UINT32_MAX : 0;
        return {kLoser, kLoser};
    }

    __device__ static PackedExtreme of(uint32_t word)
    {
        return {(word ^ kSigns) << 8, word ^ kSigns};
    }

    __device__ PackedExtreme with(const PackedExtreme& other) const
    {
        if constexpr (Kind == StencilOp::Minimum)
            return {__vminu2(evenBytes, other.evenBytes), __vminu2(halves, other.halves)};
        else
            return {__vmaxu2(evenBytes, other.evenBytes), __vmaxu2(halves, other.halves)};
    }

    __device__ uint32_t word() const
    {
        return (sizeof(T) == 1 ? __byte_perm(evenBytes, halves, 0x7351) : halves) ^ kSigns;
    }
};

} // namespace cv::warpcv::device

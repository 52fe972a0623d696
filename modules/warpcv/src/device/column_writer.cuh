// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "device/numbers.cuh"
#include "device/unaligned_store.cuh"

namespace cv::warpcv::device {

/// Writes the same run of one row after another. Whether wide stores serve is settled once, and the
/// end of a row is a loop, which keeps an unrolled walk small.
template <class T, int Length>
class ColumnWriter {
    using Run = Words<Length * sizeof(T)>;

public:
    /// Elements `x` on of rows of `count`, from row `y`.
    __device__ __forceinline__ ColumnWriter(const Plane& image, int x, unsigned y, int count)
        : address_(image.row(y) + x * sizeof(T)), step_(image.step), length_(min(count - x, Length))
    {
        constexpr int kWidth = accessWidth(sizeof(Run));
        wide_ = length_ == Length && (misalignment(address_, kWidth) | step_ % kWidth) == 0;
    }

    __device__ __forceinline__ void write(const Array<float, Length>& numbers)
    {
        Run words;
        packElements<T>(numbers, words);
        write(words);
    }

    __device__ __forceinline__ void write(Run words)
    {
        constexpr int kLast = sizeof(Run) / 4 - 1;
        if (wide_) {
            storeWords(address_, words);
        } else if (length_ == Length) {
            storeUnaligned<sizeof(T)>(address_, words);
        } else {
#pragma unroll 1
            for (int i = 0; i < length_; ++i) {
                store(address_ + i * sizeof(T), sameBits<Word<sizeof(T)>>(words));
#pragma unroll
                for (int w = 0; w <= kLast; ++w) {
                    const uint32_t next = words[min(w + 1, kLast)];
                    words[w] =
                        sizeof(T) == 4 ? next : __funnelshift_r(words[w], next, 8 * sizeof(T));
                }
            }
        }
        address_ += step_;
    }

private:
    uint8_t* address_;
    size_t step_;
    int length_;
    bool wide_;
};

} // namespace cv::warpcv::device

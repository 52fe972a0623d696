// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "device/access/unaligned_store.cuh"
#include "device/core/depths.cuh"

namespace cv::warpcv::device {

/// Writes a run at the same columns of successive rows. It decides once whether the stores can be
/// vectorised, and writes a partial run in a loop, which keeps the caller's unrolled code small.
template <class T, int Length>
class ColumnWriter {
    using Run = Words<Length * sizeof(T)>;

public:
    /// The first run goes to element `x` of row `y`. Each row has `count` elements, and `x` may be
    /// negative.
    __device__ __forceinline__ ColumnWriter(const Plane& image, int x, unsigned y, int count)
        : address_(image.row(y) + x * int{sizeof(T)}), step_(image.step), skipped_(max(-x, 0)),
          length_(min(count - x, Length))
    {
        constexpr int kWidth = accessWidth(sizeof(Run));
        vectorised_ = isWhole() && (misalignment(address_, kWidth) | step_ % kWidth) == 0;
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
        if (vectorised_) {
            storeAligned(address_, words);
        } else if (isWhole()) {
            storeUnaligned<sizeof(T)>(address_, words);
        } else {
#pragma unroll 1
            for (int i = 0; i < length_; ++i) {
                if (i >= skipped_)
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
    __device__ bool isWhole() const
    {
        return length_ - skipped_ == Length;
    }

    uint8_t* address_;
    size_t step_;
    int skipped_, length_;
    bool vectorised_;
};

} // namespace cv::warpcv::device

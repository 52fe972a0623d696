// SPDX-License-Identifier: Apache-2.0
// The forms in which an interpolation lists the taps of one output pixel along one axis.
#pragma once

#include "device/core/portability.hpp"

namespace cv::warpcv::device {

/// A position, split into its floor and its fractional part.
struct Split {
    int whole;
    float fraction;
};

__device__ __forceinline__ Split split(float position)
{
    return {__float2int_rd(position), position - floorf(position)};
}

/// Count consecutive taps that start at pixel `first`. They may lie outside the image.
template <class Weight, int Count>
struct alignas(16) FixedTaps {
    int first;
    Weight weights[Count];

    __device__ int last() const { return first + Count - 1; }
};

/// Any number of consecutive taps. The first weighs `head`, the last `tail`, and the others `body`.
struct alignas(16) AreaTaps {
    int first;
    int count;
    float head, body, tail;

    __device__ int last() const { return first + count - 1; }

    __device__ float weightAt(int index) const
    {
        if (index == first)
            return head;
        return index == last() ? tail : body;
    }
};

} // namespace cv::warpcv::device

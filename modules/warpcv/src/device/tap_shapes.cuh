// SPDX-License-Identifier: Apache-2.0
// The forms in which a filter gives the source pixels of one output pixel, along one axis.
#pragma once

#include <cuda_runtime.h>

namespace cv::warpcv::device {

/// A position, split into a pixel and the distance beyond it.
struct Split {
    int whole;
    float fraction;
};

__device__ __forceinline__ Split split(float position)
{
    return {__float2int_rd(position), position - floorf(position)};
}

/// The pixels from `first` on make one output pixel. They may lie outside the image.
template <class Weight, int Count>
struct alignas(16) FixedTaps {
    int first;
    Weight weights[Count];

    __device__ int last() const { return first + Count - 1; }
};

/// Any number of pixels, of which only the first and last have weights of their own.
struct alignas(16) AreaTaps {
    int first;
    int count;
    float head, body, tail;

    __device__ int last() const { return first + count - 1; }
};

} // namespace cv::warpcv::device

// SPDX-License-Identifier: Apache-2.0
// Which pixel stands in for one outside the image, as in cv::borderInterpolate.
#pragma once

#include "device/image.hpp"

#include <cuda_runtime.h>

namespace cv::warpcv::device {

__device__ __forceinline__ bool within(int index, int length)
{
    return static_cast<unsigned>(index) < static_cast<unsigned>(length);
}

struct Replicate {
    __device__ int operator()(int index, int length) const
    {
        return min(max(index, 0), length - 1);
    }
};

struct Wrap {
    __device__ int operator()(int index, int length) const
    {
        if (index >= -length && index - length < length)
            return index + (index < 0 ? length : 0) - (index >= length ? length : 0);
        const int remainder = index % length;
        return remainder < 0 ? remainder + length : remainder;
    }
};

/// With Skipped = 1, the edge pixel is not repeated.
template <int Skipped>
struct Mirror {
    __device__ int operator()(int index, int length) const
    {
        if (within(index, length))
            return index;
        const unsigned period = 2U * static_cast<unsigned>(length - Skipped);
        auto folded = static_cast<unsigned>(index < 0 ? Skipped - 1 - index : index);
        if (folded >= period)
            folded = period == 0 ? 0 : folded % period;
        const bool ascending = folded < static_cast<unsigned>(length);
        return static_cast<int>(ascending ? folded : period - 1 + Skipped - folded);
    }
};

using Reflect = Mirror<0>;
using Reflect101 = Mirror<1>;

/// -1 where the constant stands in. The index must be within 2^30 of 0.
__device__ __forceinline__ int borderIndex(Border border, int index, int length)
{
    if (within(index, length))
        return index;
    switch (border) {
    case Border::Replicate:
        return Replicate()(index, length);
    case Border::Reflect:
        return Reflect()(index, length);
    case Border::Wrap:
        return Wrap()(index, length);
    case Border::Reflect101:
        return Reflect101()(index, length);
    default:
        return -1;
    }
}

} // namespace cv::warpcv::device

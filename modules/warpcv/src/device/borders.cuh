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

/// -1 where the constant stands in.
__device__ __forceinline__ int borderIndex(Border border, int index, int length)
{
    if (within(index, length))
        return index;
    if (border == Border::Constant)
        return -1;
    if (border == Border::Replicate)
        return Replicate()(index, length);
    const int skipped = border == Border::Reflect101 ? 1 : 0;
    const int period = border == Border::Wrap ? length : max(2 * (length - skipped), 1);
    const int remainder = index % period;
    const int folded = remainder < 0 ? remainder + period : remainder;
    return folded < length ? folded : period - 1 + skipped - folded;
}

struct Reflect101 {
    __device__ int operator()(int index, int length) const
    {
        return borderIndex(Border::Reflect101, index, length);
    }
};

} // namespace cv::warpcv::device

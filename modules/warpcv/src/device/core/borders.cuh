// SPDX-License-Identifier: Apache-2.0
// Border extrapolation: maps an index outside the image to one inside, as in cv::borderInterpolate.
#pragma once

#include "device/core/image.hpp"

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

/// Returns -1 for an index outside the image if the border is Constant.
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
    const int wrapped = remainder < 0 ? remainder + period : remainder;
    return wrapped < length ? wrapped : period - 1 + skipped - wrapped;
}

struct Reflect101 {
    __device__ int operator()(int index, int length) const
    {
        return borderIndex(Border::Reflect101, index, length);
    }
};

} // namespace cv::warpcv::device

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
    const unsigned period = border == Border::Wrap ? length : max(2U * (length - skipped), 1U);
    unsigned distance = index < 0 ? skipped - 1 - index : index;
    // The first reflection, which is the common case, needs no division.
    if (distance >= period)
        distance %= period;
    if (border == Border::Wrap)
        return static_cast<int>(index < 0 ? period - 1 - distance : distance);
    return static_cast<int>(min(distance, period - 1 + skipped - distance));
}

struct Reflect101 {
    __device__ int operator()(int index, int length) const
    {
        return borderIndex(Border::Reflect101, index, length);
    }
};

} // namespace cv::warpcv::device

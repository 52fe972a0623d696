// SPDX-License-Identifier: Apache-2.0
// Five floats for each pixel, in the layout that farneback_args.hpp describes.
#pragma once

#include "optflow/farneback/farneback_args.hpp"
#include "optflow/pixels.cuh"

namespace cv::warpcv::device {

using FirstFour = Pack<float, 4>;

struct Five {
    FirstFour four;
    float last;

    __device__ __forceinline__ float operator[](int i) const
    {
        return i < 4 ? four.elements[i] : last;
    }

    __device__ __forceinline__ void add(const Five& other, float weight)
    {
#pragma unroll
        for (int i = 0; i < 4; ++i)
            four.elements[i] = fmaf(other[i], weight, four.elements[i]);
        last = fmaf(other.last, weight, last);
    }
};

__device__ __forceinline__ Five fiveAt(const FloatPlanes& planes, unsigned index)
{
    return {loadAt<FirstFour>(planes.data, index), load<float>(planes.at(4, index))};
}

__device__ __forceinline__ void setFive(const FloatPlanes& planes, unsigned index, const Five& five)
{
    storeAt(planes.data, index, five.four);
    store(planes.at(4, index), five.last);
}

} // namespace cv::warpcv::device
